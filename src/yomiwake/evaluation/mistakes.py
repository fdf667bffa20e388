"""What went wrong, word by word."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from yomiwake.annotation import Word
from yomiwake.evaluation.judge import Judged, Verdict, by_start, tags_of
from yomiwake.morpheme import Morpheme

KINDS = ("segmentation", "reading", "lemma", "canonical", "tags")


class Mistake(NamedTuple):
    kind: str
    surface: str
    expected: str
    found: str


class Change(NamedTuple):
    """A sentence on which two models make different mistakes."""

    text: str
    mended: list[Mistake]
    broken: list[Mistake]


def mistakes_in(judged: Judged) -> list[Mistake]:
    """One mistake for each stretch that is cut wrongly, and one for each wrong field of any other word."""
    words, morphemes = by_start(judged.sentence.words), by_start(judged.morphemes)
    word_at, morpheme_at = ({start: i for i, (start, _) in enumerate(placed)} for placed in (words, morphemes))
    cuts = [(word_at[start], morpheme_at[start]) for start in word_at if start and start in morpheme_at]
    mistakes: list[Mistake] = []
    for (i, j), (next_i, next_j) in pairwise([(0, 0), *cuts, (len(words), len(morphemes))]):
        gold, found = judged.sentence.words[i:next_i], judged.morphemes[j:next_j]
        expected, cut = [word.surface for word in gold], [morpheme.surface for morpheme in found]
        if expected != cut:
            mistakes.append(Mistake("segmentation", "".join(expected), "|".join(expected), "|".join(cut)))
        elif gold:
            mistakes += _wrong_fields(gold[0], found[0], judged.of_gold[i])
    return mistakes


def commonest(judged: Iterable[Judged]) -> dict[str, Counter[Mistake]]:
    counts: dict[str, Counter[Mistake]] = {kind: Counter() for kind in KINDS}
    for each in judged:
        for mistake in mistakes_in(each):
            counts[mistake.kind][mistake] += 1
    return counts


def changes(new: Iterable[Judged], old: Iterable[Judged]) -> tuple[list[Change], list[Change]]:
    """The sentences that got better and those that got worse, by their count of right fields, largest change first."""
    better: list[tuple[int, Change]] = []
    worse: list[tuple[int, Change]] = []
    for after, before in zip(new, old, strict=True):
        if gain := _right(after.of_gold) - _right(before.of_gold):
            now, then = Counter(mistakes_in(after)), Counter(mistakes_in(before))
            change = Change(after.sentence.text, list(then - now), list(now - then))
            (better if gain > 0 else worse).append((-abs(gain), change))
    return [change for _, change in sorted(better)], [change for _, change in sorted(worse)]


def _right(verdicts: Sequence[Verdict]) -> int:
    return sum(map(sum, verdicts))


def _wrong_fields(gold: Word, found: Morpheme, verdict: Verdict) -> Iterator[Mistake]:
    if not verdict.reading:
        yield Mistake("reading", gold.surface, " or ".join(gold.readings), found.reading)
    if not verdict.lemma:
        yield Mistake("lemma", gold.surface, gold.lemma, found.lemma)
    # Without a canonical form the verdict only repeats those on the reading and the lemma.
    if gold.canonicals and not verdict.canonical:
        yield Mistake("canonical", gold.surface, " or ".join(gold.canonicals), found.canonical or "*")
    if not verdict.all_tags:
        yield Mistake("tags", gold.surface, " ".join(tags_of(gold)), " ".join(tags_of(found)))
