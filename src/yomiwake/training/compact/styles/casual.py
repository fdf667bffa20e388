"""Parts of sentences as they are typed in chat or set down in dialogue."""

import re
from collections.abc import Sequence
from random import Random

from yomiwake.annotation import Word
from yomiwake.lexicon.conjugation import PLAIN, inflect
from yomiwake.lexicon.table import jumandic_table
from yomiwake.spellings.rows import E_ROW, I_ROW, U_ROW, VOWELS, in_row
from yomiwake.text.fit import voiced
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.styles.kana import SPACE_WORD, listed_entry, listed_in_kana

_WORDS_AROUND = 6
_SHARE_OF_CAUSATIVES, _SHARE_WITH_AN_INTERJECTION = 0.15, 0.15
_SHARE_THAT_END_THERE, _SHARE_IN_KANA = 0.6, 0.35
_FORMS_OF_A_CAUSATIVE = (PLAIN, "タ形", "タ系連用テ形")
_INTERJECTIONS = ("ねえ", "ねえ", "ええ", "ああ", "おお", "まあ", "へえ", "やあ", "さあ", "あっ", "えっ")
_SHARE_WITH_A_PARTICLE = 0.15
_FORMS_THAT_END = (PLAIN, "タ形", "デス列基本形")
_LONG_PARTICLES = ("ねえ", "ねえ", "なあ")
_FINAL_PARTICLES = ("", "", "な", "よ", "ね", "ねえ", "ぞ")
STOPS = {"。": "句点", "!": "記号", "、": "読点"}
_RARE, _UNCOMMON, _COMMON, _EVERYWHERE = 20, 10, 4, 1
"""Weights that make up for how often the corpora offer each kind of word: ます is everywhere, and 高い is rare."""


def casual(words: Sequence[Word], random: Random) -> list[Word]:
    """A few words, of which one is written as it is said. Chat is short, so the rest of the sentence is left out."""
    if (
        random.random() < _SHARE_WITH_A_PARTICLE
        and words[-1].subpos == "句点"
        and words[-2].conj_form in _FORMS_THAT_END
    ):
        particle = as_written(random.choice(_LONG_PARTICLES), "助詞", "終助詞")  # The ねえ of 困るねえ is no ない.
        return [*words[-_WORDS_AROUND:-1], particle, *words[-1:][: random.randrange(2)]]
    options = [
        (place, spoken, weight)
        for place, word in enumerate(words)
        if listed_entry(word)
        for spoken, weight in _casual_words(word, words[place - 1] if place else SPACE_WORD, random)
    ]
    if not options or random.random() < _SHARE_OF_CAUSATIVES:
        return _short_causative(words, random)
    ((place, spoken, _),) = random.choices(options, [weight for *_, weight in options])
    before = words[max(place - random.randrange(_WORDS_AROUND + 1), 0) : place]
    if spoken.pos in ("接尾辞", "判定詞", "助動詞") or spoken.surface[0] != words[place].surface[0]:
        before = words[max(place - _WORDS_AROUND, 0) : place]  # It leans on the word before.
    after = words[place + 1 : place + 1 + _WORDS_AROUND]
    is_clipped = spoken.surface.endswith("っ")
    if spoken.conj_form == PLAIN and (is_clipped or random.random() < _SHARE_THAT_END_THERE):
        final, stop = "" if is_clipped else random.choice(_FINAL_PARTICLES), random.choice(["", *STOPS])
        ending = (as_written(final, "助詞", "終助詞"), as_written(stop, "特殊", STOPS.get(stop)))
        after = [word for word in ending if word.surface]
    return [*_opening(random), *before, spoken._replace(respelled=True), *after]


def _opening(random: Random) -> list[Word]:
    """The corpora have few interjections, and the ねえ of ねえ、見て would be taken for ない."""
    if random.random() >= _SHARE_WITH_AN_INTERJECTION:
        return []
    return [as_written(random.choice(_INTERJECTIONS), "感動詞", None), as_written("、", "特殊", "読点")]


def as_written(surface: str, pos: str, subpos: str | None) -> Word:
    return Word(surface, (surface,), surface, (), pos, subpos, None, None)


def _short_causative(words: Sequence[Word], random: Random) -> list[Word]:
    """A few words, with a verb made causative in the short way that JumanDIC lists: 調べさす, 読ました."""
    places = [
        place for place, word in enumerate(words) if word.pos == "動詞" and word.conj_form in _FORMS_OF_A_CAUSATIVE
    ]
    if not places:
        return list(words)
    verb = words[place := random.choice(places)]
    conj_type, form = verb.conj_type or "", verb.conj_form or ""
    stem, suffix = inflect(verb.lemma, conj_type).get("未然形", ""), "さす" if conj_type == "母音動詞" else "す"
    stem_word = verb._replace(surface=stem, readings=(), conj_form="未然形")
    is_regular = conj_type.startswith(("母音動詞", "子音動詞")) and has_kanji(stem) and listed_entry(stem_word)
    if not is_regular or jumandic_table().lookup(stem + suffix):  # 動かす is a verb of its own.
        return list(words)
    short = inflect(suffix, "子音動詞サ行")[form]
    tags = "接尾辞", "動詞性接尾辞", "子音動詞サ行", form
    ending = Word(short, (short,), suffix, (f"{suffix}/{suffix}",), *tags, respelled=True)
    before = words[max(place - random.randrange(_WORDS_AROUND + 1), 0) : place]
    return [*before, stem_word, ending, *words[place + 1 : place + random.randrange(_WORDS_AROUND)]]


def _casual_words(word: Word, before: Word, random: Random) -> list[tuple[Word, int]]:
    """The casual ways to write a word, each with its weight."""
    found = []
    in_kana = listed_in_kana(word)
    if in_kana and _may_be_voiced(word, in_kana.surface, before):
        found.append((in_kana._replace(surface=voiced(in_kana.surface)), _RARE))
    word = in_kana if in_kana and random.random() < _SHARE_IN_KANA else word
    surface, mark = word.surface, random.choice(("ー", "ー", "ー", "〜", "ーー"))
    if word.conj_form == PLAIN and (word.conj_type or "").startswith("イ形容詞") and len(surface) > 1:
        found += [(word._replace(surface=each), _RARE) for each in _casual_adjectives(surface[:-1], mark, random)]
    is_drawn_out = word.pos in ("形容詞", "副詞", "感動詞") or word.lemma == "ます" or surface == "です"
    if is_drawn_out and re.fullmatch("[^ァ-ー][ぁ-ん]+", surface):
        at = random.randrange(1, len(surface))
        weight = _EVERYWHERE if word.pos == "接尾辞" else _COMMON
        found.append((word._replace(surface=surface[:at] + mark + surface[at:]), weight))
        if VOWELS.get(surface[-2], "") + surface[-1] in ("いい", "えい", "おう"):  # 楽しー, ありがとー
            found.append((word._replace(surface=surface[:-1] + mark), _UNCOMMON))
    return found


def _may_be_voiced(word: Word, kana: str, before: Word) -> bool:
    """Whether it ends a compound as 箱 does in 道具ばこ. A word in its Chinese reading is seldom voiced."""
    entry = listed_entry(word)
    is_native = not has_kanji(word.surface[-1]) or (entry is not None and "漢字読み:訓" in entry.semantics)
    ends_a_compound = before.pos == "名詞" and has_kanji(before.surface[-1])
    is_a_noun = word.subpos == "普通名詞" or word.conj_form == "語幹"
    return is_native and ends_a_compound and is_a_noun and bool(re.match("[きくけこさしすせそつとはひふへほ].", kana))


def _casual_adjectives(stem: str, mark: str, random: Random) -> list[str]:
    """安っ, and with the last vowels fused: 高え, うるせえ, やべー, さみい."""
    last, long_e = stem[-1], random.choice(("え", "え", "ぇ", mark))
    spellings = [f"{stem}っ"] if len(stem) > 1 or has_kanji(stem) else []
    if has_kanji(last):
        spellings.append(stem + random.choice("ええぇ"))
    elif last in "やよわ":
        spellings.append(f"{stem[:-1]}え{long_e}")
    elif last in "つむる":
        spellings.append(stem[:-1] + in_row(last, I_ROW) + random.choice(("い", mark)))
    elif last in VOWELS and last not in (*I_ROW, *E_ROW, *U_ROW):
        spellings.append(stem[:-1] + in_row(last, E_ROW) + long_e)
    return spellings
