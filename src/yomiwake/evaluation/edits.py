"""Where two analyses of one text differ. It needs no labels."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.evaluation.judge import tags_of
from yomiwake.evaluation.scores import percent
from yomiwake.morpheme import Morpheme


class Edit(NamedTuple):
    kind: str
    """One of ``mistakes.KINDS``."""
    surface: str
    old: str
    new: str


def edits_between(old: Analysis, new: Analysis) -> list[Edit]:
    """One edit for each stretch that is cut differently, and one for each changed field of any other word."""
    old_at, new_at = ({word.start: index for index, word in enumerate(each)} for each in (old, new))
    cuts = [(old_at[start], new_at[start]) for start in old_at if start in new_at]
    edits = []
    for (i, j), (next_i, next_j) in pairwise([*cuts, (len(old), len(new))]):
        before, after = old.morphemes[i:next_i], new.morphemes[j:next_j]
        surface = "".join(word.surface for word in before)
        if len(before) == len(after) == 1:
            was, now = _fields(before[0]), _fields(after[0])
            edits += [Edit(kind, surface, was[kind], now[kind]) for kind in was if was[kind] != now[kind]]
        else:
            edits.append(Edit("segmentation", surface, _division(before), _division(after)))
    return edits


def percent_changed(old: Iterable[Analysis], new: Iterable[Analysis]) -> float:
    """The share of the old words that lose their span, reading, lemma, canonical form or part of speech."""
    changed, words = 0, 0
    for before, after in zip(old, new, strict=True):
        changed += len(set(map(_essence, before)) - set(map(_essence, after)))
        words += len(before)
    return percent(changed, words)


def _essence(word: Morpheme) -> tuple[object, ...]:
    return word.start, word.end, word.reading, word.lemma, word.canonical, word.pos


def _fields(word: Morpheme) -> dict[str, str]:
    canonical, tags = word.canonical or "*", " ".join(tags_of(word))
    return {"reading": word.reading, "lemma": word.lemma, "canonical": canonical, "tags": tags}


def _division(words: Sequence[Morpheme]) -> str:
    return "|".join(w.surface if w.surface == w.reading else f"{w.surface}({w.reading})" for w in words)
