"""What counts as a right word."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from yomiwake.annotation import Sentence, Word
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_hiragana, to_narrow

_Word = TypeVar("_Word", Word, Morpheme)


class Verdict(NamedTuple):
    """Which fields of a word are right. None is, unless its span is."""

    segmentation: bool = False
    reading: bool = False
    lemma: bool = False
    canonical: bool = False
    pos: bool = False
    all_tags: bool = False


FIELDS = Verdict._fields


class Judged(NamedTuple):
    """An annotated sentence beside its analysis."""

    sentence: Sentence
    morphemes: Sequence[Morpheme]
    of_gold: list[Verdict]
    """One for each annotated word."""
    of_found: list[Verdict]
    """One for each morpheme."""

    @property
    def restored(self) -> bool:
        return "".join(morpheme.surface for morpheme in self.morphemes) == self.sentence.text


Results = dict[str, list[Judged]]
"""By the name of the set."""


def judge(sentences: Iterable[Sentence], analyses: Iterable[Sequence[Morpheme]]) -> list[Judged]:
    return [_judge_sentence(sentence, morphemes) for sentence, morphemes in zip(sentences, analyses, strict=True)]


def by_start(words: Iterable[_Word]) -> list[tuple[int, _Word]]:
    """Offsets come from the surfaces, so an analysis that alters the text is judged too."""
    placed, start = [], 0
    for word in words:
        placed.append((start, word))
        start += len(word.surface)
    return placed


def tags_of(word: Word | Morpheme) -> tuple[str, ...]:
    return tuple(tag or "*" for tag in (word.pos, word.subpos, word.conj_type, word.conj_form))


def plain_reading(reading: str) -> str:
    """The corpora disagree on the width of ASCII and the script of readings. Neither counts as an error."""
    return to_hiragana(to_narrow(reading))


def _judge_sentence(sentence: Sentence, morphemes: Sequence[Morpheme]) -> Judged:
    of_gold, of_found = [Verdict()] * len(sentence.words), [Verdict()] * len(morphemes)
    found = {(start, morpheme.surface): index for index, (start, morpheme) in enumerate(by_start(morphemes))}
    for index, (start, word) in enumerate(by_start(sentence.words)):
        if (match := found.get((start, word.surface))) is not None:
            of_gold[index] = of_found[match] = _judge_word(word, morphemes[match])
    return Judged(sentence, morphemes, of_gold, of_found)


def _judge_word(gold: Word, found: Morpheme) -> Verdict:
    reading = plain_reading(found.reading) in map(plain_reading, gold.readings)
    lemma = to_narrow(found.lemma) == to_narrow(gold.lemma)
    if gold.canonicals:
        canonical = to_narrow(found.canonical or "") in map(to_narrow, gold.canonicals)
    else:
        canonical = reading and lemma
    return Verdict(True, reading, lemma, canonical, found.pos == gold.pos, tags_of(found) == tags_of(gold))
