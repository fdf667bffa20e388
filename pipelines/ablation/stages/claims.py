"""Whether each of the paper's claims holds, from the counts for each sentence that score.py keeps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from yomiwake.evaluation.bootstrap import Difference, compare_tallies
from yomiwake.evaluation.scores import Tally, tally_of

FIELDS = ("segmentation", "reading", "lemma", "canonical")

Scores = Mapping[str, Mapping[str, Any]]
"""One row's file: for each set, its figures and its counts."""
Rows = list[list[str]]


def restoring(forced: Scores, plain: Scores) -> Rows:
    """For each set: the inputs that plain generation fails on, those that forcing fails on, and the verdict."""
    rows = []
    for name in plain:
        outcomes = [scores[name]["each_restored"] for scores in (forced, plain)]
        mended = compare_tallies(*(tally_of("restored", [[each] for each in side]) for side in outcomes))["restored"]
        failures = [f"{side.count(False):,} of {len(side):,}" for side in reversed(outcomes)]
        rows.append([name, *failures, _cell(mended), verdict([mended])])
    return rows


def gains(new: Scores, old: Scores, sets: Iterable[str], deciding: Sequence[str] = FIELDS) -> Rows:
    """For each set: the gain in each field, and the verdict on the ``deciding`` fields."""
    rows = []
    for name in sets:
        found = compare_tallies(
            *(Tally(np.array(each[name]["right"]), np.array(each[name]["words"])) for each in (new, old))
        )
        rows.append([name, *(_cell(found[field]) for field in FIELDS), verdict([found[field] for field in deciding])])
    return rows


def verdict(differences: Sequence[Difference]) -> str:
    if all(each.low > 0 for each in differences):
        return "holds"
    return "the opposite holds" if all(each.high < 0 for each in differences) else "not shown"


def _cell(difference: Difference) -> str:
    return f"{difference.new - difference.old:+.2f} ({difference.low:+.2f} to {difference.high:+.2f})"
