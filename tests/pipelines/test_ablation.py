import runpy
from pathlib import Path

import pytest

claims = runpy.run_path(str(Path(__file__).parents[2] / "pipelines" / "ablation" / "stages" / "claims.py"))


def scores(right):
    """Sentences of ten words, each with so many right in every field."""
    return {
        "toy": {
            "right": [[each] * 6 for each in right],
            "words": [10] * len(right),
            "each_restored": [each == 10 for each in right],
        }
    }


@pytest.mark.parametrize(
    ("new", "verdict"), [([10, 9] * 20, "holds"), ([10, 8] * 20, "not shown"), ([8, 9] * 20, "the opposite holds")]
)
def test_a_claim_holds_only_where_its_interval_lies_above_zero(new, verdict):
    ((name, *_, found),) = claims["gains"](scores(new), scores([9] * 40), ["toy"])
    assert (name, found) == ("toy", verdict)


def test_failures_to_restore_are_counted_on_each_side():
    (row,) = claims["restoring"](scores([10] * 40), scores([10, 10, 10, 7] * 10))
    assert (*row[1:3], row[3].split()[0], row[4]) == ("10 of 40", "0 of 40", "+25.00", "holds")
