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

    if form.label_pattern:
        labelled = tokens.loc[tokens.label != "", ["place", "label"]]
        rows = labelled.assign(label=labelled.label.str.split(wlsp.JOINER)).explode("label", ignore_index=True)
        note = f"at least {_MOSTLY:.0%} of labels are well-formed {form.labels_are}"
        rule = gxe.ExpectColumnValuesToMatchRegex(column="label", regex=form.label_pattern, mostly=_MOSTLY, notes=note)
        yield Suite("labels", rows, [rule])

    for unit in ("document", "sentence"):
        rows = tokens.drop_duplicates([unit, "split"])[["place", unit]].reset_index(drop=True)
        yield Suite(
            f"{unit}s", rows, [gxe.ExpectColumnValuesToBeUnique(column=unit, notes=f"no {unit} is in two splits")]
        )

    places = [f"{corpus}, {split}" for corpus in tokens.corpus.unique() for split in SPLITS]
    counts = (tokens.corpus + ", " + tokens.split)[tokens.target].value_counts().reindex(places, fill_value=0)
    rows = pd.DataFrame({"place": places, "targets": counts.to_numpy()})
    some = gxe.ExpectColumnValuesToBeBetween(column="targets", min_value=1, notes="every split holds a target word")
    yield Suite("splits", rows, [some])
