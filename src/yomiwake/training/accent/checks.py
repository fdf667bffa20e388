"""What JSUT's accents must satisfy, as a Great Expectations suite."""

import great_expectations.expectations as gxe
import pandas as pd

from yomiwake.corpus.checks import Suite

_MORAE = "[ァ-ヴー]"
_PHRASE = rf"{_MORAE}+(?:\[{_MORAE}*)?(?:\]{_MORAE}+)?"
_SPLIT_SIZES = {"train": (1980, 2000), "dev": (500, 500), "test": (2500, 2500)}


def suites(corpus: pd.DataFrame) -> list[Suite]:
    in_training = corpus["text"].isin(corpus.loc[corpus["split"] == "train", "text"])
    rows = corpus.assign(leaks=in_training & (corpus["split"] != "train"))
    sentences = [
        gxe.ExpectColumnValuesToMatchRegex(column="text", regex=r"\S", notes="a sentence has a text"),
        gxe.ExpectColumnValuesToMatchRegex(
            column="prosody",
            regex=rf"^\^{_PHRASE}(?:\??[#_]{_PHRASE})*\??\$$",
            notes="each accent phrase is katakana, with at most one rise and then one fall",
        ),
        gxe.ExpectColumnValuesToBeInSet(column="leaks", value_set=[False], notes="no held-out text is in train"),
    ]
    sizes = [
        gxe.ExpectColumnValuesToBeBetween(column=split, min_value=least, max_value=most, notes=f"{split} is whole")
        for split, (least, most) in _SPLIT_SIZES.items()
    ]
    counts = dict.fromkeys(_SPLIT_SIZES, 0) | corpus["split"].value_counts().to_dict()
    return [Suite("sentences", rows, sentences), Suite("sizes", pd.DataFrame([{"place": "JSUT", **counts}]), sizes)]
