"""Where a model doubts which word a spelling is, the common noun that SudachiDict lists for it decides."""

from yomiwake.lexicon.sudachi import listed_words
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

_DOUBTFUL = 0.5
_IMPERATIVE = "命令形"
_PARTICLES_OF_A_NOUN = {"基本連用形": ("が", "を"), _IMPERATIVE: ("が", "を", "の", "に", "は", "で")}
"""What seldom follows each form of a verb. However sure the model is, the 待ち合わせ of 待ち合わせは gives no order."""
_SINO_JAPANESE = "漢字読み:音"
"""JumanDIC's mark on a single kanji in its Chinese reading, which is seldom a word by itself."""


def resolve_doubts(words: list[Morpheme]) -> list[Morpheme]:
    """One sentence's words, which are changed in place."""
    for place, word in enumerate(words):
        if word.confidence >= _DOUBTFUL and word.conj_form != _IMPERATIVE:
            continue
        following = words[place + 1].surface if place + 1 < len(words) else ""
        if word.pos == "動詞" and following in _PARTICLES_OF_A_NOUN.get(word.conj_form or "", ()):
            words[place] = _as_noun(word)
        elif word.pos == "名詞" and _SINO_JAPANESE in word.semantics and is_kana(word.surface):
            ends_a_compound = place > 0 and words[place - 1].pos == "名詞"  # 天竜きょう
            words[place] = word if ends_a_compound else _as_whole_word(word)
    return words


def _as_noun(verb: Morpheme) -> Morpheme:
    """The 問合せ of 問合せが増えた is the noun 問い合わせ."""
    if not has_kanji(verb.surface) or not _common_nouns(verb):
        return verb
    noun = verb._replace(pos="名詞", subpos="普通名詞", conj_type=None, conj_form=None, semantics="")
    return noun._replace(lemma=verb.surface, canonical=f"{verb.surface}/{verb.reading}")


def _as_whole_word(word: Morpheme) -> Morpheme:
    """きょう is 今日, and none of the dozen kanji that are read so."""
    spellings = _common_nouns(word)
    if len(spellings) != 1 or len(spelling := spellings.pop()) == 1 or not has_kanji(spelling):
        return word
    for entry in jumandic_table().lookup(word.surface):
        if entry.pos == "名詞" and entry.canonical == f"{spelling}/{word.reading}":
            return word._replace(subpos=entry.subpos, canonical=entry.canonical, semantics=entry.semantics)
    return word


def _common_nouns(word: Morpheme) -> set[str]:
    """The usual spellings of the common nouns that are written and read as this word is."""
    return {
        listed.normalized_form()
        for listed in listed_words(word.surface)
        if listed.part_of_speech()[1] == "普通名詞" and to_hiragana(listed.reading_form()) == word.reading
    }
