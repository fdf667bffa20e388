"""Learns the tagger's lexicon from labelled tokens, with the spellings that other editions may give each word.

A spelling is a stem and an ending. 給う has the stems 給 and たま, from its lemma and its reading, and the endings that
training shows for verbs of its kind: は, ひ, ふ and へ. So たまひ in training is enough to find 給へ.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from yomiwake.engines.compact.hashing import Hashes
from yomiwake.senses.contexts import context_hashes, word_hashes
from yomiwake.senses.lexicon import Lexicon, Meaning
from yomiwake.senses.spelling import plain_spelling, sound_key
from yomiwake.support.arrays import offsets_of
from yomiwake.text.kana import KANJI, has_kanji, is_kana
from yomiwake.training.senses.corpus import by_sentence

_OKURIGANA = re.compile(f"(?<=[{KANJI}])[ぁ-ゖ]+")
_LEAST_WORDS_WITH_AN_ENDING = 2
_BEFORE_LONG_O = re.compile("([きぎしじちにひびみり]よ|[おこごそぞとどのほぼもよろ])(?=う)")
_O_TO_A = str.maketrans("おこごそぞとどのほぼもよろ", "あかがさざただなはばまやら")
_IYO_TO_E = str.maketrans("きぎしじちにひびみり", "けげせぜてねへべめれ", "よ")
_Named = tuple[str, str, str, str]
"""A ``Meaning`` without its count."""


class Lexeme(NamedTuple):
    lemma: str
    reading: str
    conjugation: str


class Spellings:
    """The stems and endings of the words of ``tokens``, whose ``plain`` column has their forms as the model reads."""

    def __init__(self, tokens: pd.DataFrame) -> None:
        pairs = tokens[[*Lexeme._fields, "plain"]].drop_duplicates().to_numpy().tolist()
        forms = [(Lexeme(*lexeme), form) for *lexeme, form in pairs]
        words_with = defaultdict[tuple[str, str], defaultdict[str, set[Lexeme]]](lambda: defaultdict(set))
        for lexeme, form in forms:
            if lexeme.conjugation and (ending := _ending(lexeme, form)) is not None:
                words_with[_paradigm(lexeme)][ending].add(lexeme)
        self._endings = {
            paradigm: [ending for ending, words in endings.items() if len(words) >= _LEAST_WORDS_WITH_AN_ENDING]
            for paradigm, endings in words_with.items()
        }
        self._stems = {lexeme: set(_named_stems(lexeme)) for lexeme, _ in forms}
        for lexeme, form in forms:  # An edition's own stems, such as 云 for 言う.
            if fitting := [len(each) for each in self._endings_of(lexeme) if form[1:].endswith(each)]:
                self._stems[lexeme].add(form[: len(form) - max(fitting)])

    def of(self, lexeme: Lexeme) -> Iterator[str]:
        for stem in self._stems[lexeme]:
            bare = _OKURIGANA.sub("", stem)  # 上がり is also 上り, and 申し is also 申.
            for each in {stem, bare, *_in_old_kana(stem)}:
                yield from (each + ending for ending in self._endings_of(lexeme))
            if has_kanji(bare):
                yield bare

    def _endings_of(self, lexeme: Lexeme) -> list[str]:
        return self._endings.get(_paradigm(lexeme), []) if lexeme.conjugation else [""]


def build_lexicon(tokens: pd.DataFrame, *, labels_are_lexemes: bool) -> Lexicon:
    contexts, context_counts = np.unique(_contexts(tokens), return_counts=True)
    tokens = tokens[tokens.word != ""]  # A space is context, not a word.
    fields = list(Meaning._fields[:-1])
    counts = tokens.groupby([*fields, "conjugation", "plain"]).size().sort_values(ascending=False, kind="stable")
    of_meaning, of_form = Counter[_Named](), defaultdict[str, Counter[_Named]](Counter)
    lexemes = defaultdict(set)
    for (lemma, reading, label, pos, conjugation, form), count in zip(counts.index, counts.tolist(), strict=True):
        meaning = lemma, reading, label, pos
        of_meaning[meaning] += count
        of_form[form][meaning] += count
        lexemes[meaning].add(Lexeme(lemma, reading, conjugation))
    numbers = {meaning: number for number, (meaning, _) in enumerate(of_meaning.most_common())}
    forms = {form: [(numbers[each], n) for each, n in found.most_common()] for form, found in of_form.items()}

    spellings, respellings = Spellings(tokens), defaultdict[str, set[int]](set)
    for form, found in forms.items():
        respellings[sound_key(form)].update(number for number, _ in found)
    for meaning, number in numbers.items():
        for spelling in {each for lexeme in lexemes[meaning] for each in spellings.of(lexeme)}:
            respellings[sound_key(spelling)].add(number)
    return Lexicon(
        [Meaning(*meaning, seen=of_meaning[meaning]) for meaning in numbers],
        forms,
        {key: sorted(respellings[key]) for key in sorted(respellings)},
        labels_are_lexemes,
        contexts.tolist(),
        context_counts.tolist(),
    )


def _contexts(tokens: pd.DataFrame) -> Hashes:
    offsets = offsets_of(tokens.plain.str.len().tolist())
    texts = ["".join(forms) for [forms] in by_sentence(tokens, "plain")]
    words = word_hashes(zip(tokens.plain.tolist(), tokens.label.tolist(), strict=True))
    return context_hashes(texts, offsets[:-1], offsets[1:], words)


def respell(lexeme: Lexeme, form: str, rng: random.Random) -> str:
    """The form as another edition might have it, with the stem of its lemma or of its reading."""
    ending = _ending(lexeme, form)
    if ending is None or not has_kanji(lexeme.lemma):
        return form
    stem = rng.choice(_named_stems(lexeme))
    return (_OKURIGANA.sub("", stem) if rng.random() < 1 / 3 else stem) + ending


def _paradigm(lexeme: Lexeme) -> tuple[str, str]:
    """Words inflect alike if they share a conjugation and the end of the lemma: the れる of 優れる, the う of 思う."""
    lemma, _, conjugation = lexeme
    if not conjugation:
        return "", ""
    changes_two = ("二段" in conjugation or "サ行変格" in conjugation) and is_kana(lemma[-2:])
    return conjugation, lemma[-2:] if changes_two else lemma[-1:]


@cache
def _named_stems(lexeme: Lexeme) -> list[str]:
    cut = len(_paradigm(lexeme)[1])
    return [plain_spelling(name[: len(name) - cut]) for name in (lexeme.lemma, lexeme.reading) if len(name) > cut]


def _ending(lexeme: Lexeme, form: str) -> str | None:
    """What follows the stem of the lemma or the reading, if the form has either."""
    if not lexeme.conjugation:
        return ""
    stems = [stem for stem in _named_stems(lexeme) if sound_key(form).startswith(sound_key(stem))]
    return form[len(stems[0]) :] if stems else None


def _in_old_kana(stem: str) -> Iterator[str]:
    """Every way to spell its long vowels: そう may have been さう, and きよう may have been きやう or けう."""
    ways = [
        {part, part.translate(_O_TO_A), part.translate(_IYO_TO_E) or part} if place % 2 else {part}
        for place, part in enumerate(_BEFORE_LONG_O.split(sound_key(stem)))
    ]
    return map("".join, product(*ways))
