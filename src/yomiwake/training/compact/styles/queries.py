"""Words alone, as in a search query or a heading.

Sentences end in a predicate, so a model that saw nothing else would take a lone 問い合わせ for a verb. And in the
corpora a word that stands alone is nearly always a name or a gloss, and so would every lone verb be.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, repeat
from random import Random

from yomiwake.annotation import Sentence, Word
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.sudachi import listed_words
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.training.compact.styles.kana import SPACE_WORD

_QUERY_RATE = 0.35
_MOST_WORDS = 4
_TERMS = (1, 1, 1, 2, 3)
_CONTENT = ("名詞", "動詞", "形容詞", "副詞", "感動詞", "接続詞", "連体詞", "接頭辞")
_BOUND = ("接尾辞", "助動詞")
_LIKE_A_NOUN = ("語幹", "未然形", "基本連用形", "タ接連用形", "命令形", "省略意志形", "文語基本形")
"""A verb in one of these forms is spelled as its noun is, and is no query: 動き, 問い合わせ."""
_COMMON_NOUNS = ("普通名詞", "サ変名詞")
_WORDS_EACH_SIDE = 3


def queries(sentence: Sentence) -> list[Sentence]:
    """For some sentences, one to three of their words, each with its suffixes, parted by spaces."""
    random = Random(f"{sentence.corpus} {sentence.id}")
    terms = list(_terms(sentence.words))
    if not terms or random.random() >= _QUERY_RATE:
        return []
    weights = [1 if _is_plain_noun(term[-1]) else 4 for term in terms]
    chosen = dict.fromkeys(random.choices(terms, weights, k=random.choice(_TERMS)))
    return [sentence._replace(words=tuple(word for term in chosen for word in (SPACE_WORD, *term))[1:])]


def _terms(words: tuple[Word, ...]) -> Iterator[tuple[Word, ...]]:
    """A compound stays together, or a model would learn that whatever stands alone is one word."""
    for start, word in enumerate(words):
        if word.pos in _CONTENT and (start == 0 or words[start - 1].pos in ("助詞", "特殊")):
            end = start + 1
            while end < len(words) and _goes_on(words[end - 1], words[end]):
                end += 1
            last = words[end - 1]
            if end - start <= _MOST_WORDS and (last.pos == "形容詞" or last.conj_form not in _LIKE_A_NOUN):
                yield words[start:end]


def _goes_on(word: Word, following: Word) -> bool:
    if following.pos in _BOUND:
        return not (word.conj_form or "").endswith("テ形")
    return word.pos == "接頭辞" or (word.pos == following.pos == "名詞")


def _is_plain_noun(word: Word) -> bool:
    """Those with okurigana need more teaching."""
    return word.pos == "名詞" and not (has_kanji(word.surface) and is_kana(word.surface[-1]))


def listed_nouns(sentences: Sequence[Sentence], count: int) -> list[Sentence]:
    """Rare nouns of the dictionaries, each alone and in a part of a real sentence, so that both give one analysis."""
    random = Random(0)
    gaps = [
        (sentence, place)
        for sentence in sentences
        for place, word in enumerate(sentence.words[1:-1], 1)
        if word.subpos in _COMMON_NOUNS and sentence.words[place + 1].pos == "助詞"
        if sentence.words[place - 1].pos not in ("名詞", "接頭辞", "接尾辞")
    ]
    made = []
    for noun in islice(_draw_nouns(random), count if gaps else 0):
        sentence, place = random.choice(gaps)
        before = sentence.words[max(place - _WORDS_EACH_SIDE, 0) : place]
        after = sentence.words[place + 1 : place + 1 + _WORDS_EACH_SIDE]
        made += [sentence._replace(words=words) for words in ((noun,), (*before, noun, *after))]
    return made


def _draw_nouns(random: Random) -> Iterator[Word]:
    """In turn: a noun of JumanDIC, the noun of a verb, and a rarer spelling from SudachiDict."""
    jumandic, sudachi = jumandic_table(), sudachi_table()
    for table, is_wanted in cycle([(jumandic, _is_edited_noun), (jumandic, _is_also_a_noun), (sudachi, _is_variant)]):
        entry = next(filter(is_wanted, (table[random.randrange(len(table))] for _ in repeat(None))))
        if entry.pos == "動詞":
            entry = Entry(entry.surface, entry.reading, entry.surface, None, "名詞", "普通名詞", None, None)
        canonicals = (entry.canonical,) if entry.canonical else ()
        yield Word(entry.surface, (entry.reading,), entry.lemma, canonicals, *entry.tags)


def _is_edited_noun(entry: Entry) -> bool:
    """One that JumanDIC's editors list, and not in hiragana, which would teach that any kana may be a noun."""
    is_noun = entry.subpos in _COMMON_NOUNS and not entry.semantics.startswith("自動獲得")
    return is_noun and len(entry.surface) > 1 and entry.surface != entry.reading and is_kana(entry.reading)


def _is_variant(entry: Entry) -> bool:
    """Such as 日どり. Whether JUMAN splits a noun in its usual spelling is for the corpora to teach."""
    is_mixed = entry.subpos in _COMMON_NOUNS and has_kanji(entry.surface) and any(map(is_kana, entry.surface))
    return is_mixed and all(word.normalized_form() != entry.surface for word in listed_words(entry.surface))


def _is_also_a_noun(verb: Entry) -> bool:
    """Such as 組み立て or 打合せ."""
    is_continuative = verb.pos == "動詞" and verb.conj_form == "基本連用形" and len(verb.surface) > 1
    return (
        is_continuative
        and has_kanji(verb.surface)
        and any(
            word.part_of_speech()[1] == "普通名詞" and to_hiragana(word.reading_form()) == verb.reading
            for word in listed_words(verb.surface)
        )
    )
