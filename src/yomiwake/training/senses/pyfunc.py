"""A word-sense bundle as an MLflow model: rows of tokens in, a sense and a confidence for each row out."""

from typing import Any

import pandas as pd
from mlflow.models import ModelSignature, set_model
from mlflow.pyfunc import PythonModel
from mlflow.types import ColSpec, Schema

from yomiwake.senses.tagger import SenseTagger

SIGNATURE = ModelSignature(
    Schema([ColSpec("long", "sentence"), ColSpec("string", "form"), ColSpec("string", "word", required=False)]),
    Schema([ColSpec("string", "sense", required=False), ColSpec("double", "confidence", required=False)]),
)


class SenseModel(PythonModel):
    def load_context(self, context: Any) -> None:
        self._tagger = SenseTagger(context.artifacts["bundle"])

    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        rows = model_input.fillna("")
        sentences = (
            list(zip(each.form, each.word, strict=True)) if "word" in rows else each.form.tolist()
            for _, each in rows.groupby((rows.sentence != rows.sentence.shift()).cumsum())
        )
        senses = [sense or (None, None) for sentence in self._tagger.tag_many(sentences) for sense in sentence]
        return pd.DataFrame(senses, columns=["sense", "confidence"], index=rows.index)


set_model(SenseModel())
