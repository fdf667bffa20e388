"""What a sense corpus must satisfy, as Great Expectations suites."""

from collections.abc import Iterator

import great_expectations.expectations as gxe
import pandas as pd

from yomiwake.corpus.checks import Suite
from yomiwake.corpus.settings import SPLITS
from yomiwake.senses import wlsp
from yomiwake.training.senses.formats import Format

_MOSTLY = 0.95


def suites(tokens: pd.DataFrame, form: Format) -> Iterator[Suite]:
    rules = [
        gxe.ExpectColumnValuesToNotBeInSet(
            column="form", value_set=[""], mostly=_MOSTLY, notes=f"at least {_MOSTLY:.0%} of tokens have a form"
        ),
        gxe.ExpectColumnValuesToNotMatchRegex(
            column="form",
            regex="^〓+$",
            mostly=_MOSTLY,
            notes=f"at least {_MOSTLY:.0%} of forms are not masked with 〓",
        ),
    ]
    yield Suite("tokens", tokens[["place", "form"]], rules)

    if form.normalize is wlsp.normalize:
        labelled = tokens.loc[tokens.label != "", ["place", "label"]]
        rows = labelled.assign(label=labelled.label.str.split(wlsp.JOINER)).explode("label", ignore_index=True)
        note = f"at least {_MOSTLY:.0%} of labels are WLSP numbers"
        rule = gxe.ExpectColumnValuesToMatchRegex(column="label", regex=wlsp.WELL_FORMED, mostly=_MOSTLY, notes=note)
        yield Suite("labels", rows, [rule])

    for unit in ("document", "sentence"):
        rows = tokens.drop_duplicates([unit, "split"])[["place", unit]].reset_index(drop=True)
        yield Suite(
            f"{unit}s", rows, [gxe.ExpectColumnValuesToBeUnique(column=unit, notes=f"no {unit} is in two splits")]
        )

    counts = tokens.split[tokens.target].value_counts().reindex(SPLITS, fill_value=0)
    rows = pd.DataFrame({"place": counts.index, "targets": counts.to_numpy()})
    some = gxe.ExpectColumnValuesToBeBetween(column="targets", min_value=1, notes="every split holds a target word")
    yield Suite("splits", rows, [some])
