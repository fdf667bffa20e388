"""The registered analyser, as a model from code. MLflow stores this script, and runs it to load the model."""

from typing import Any

import pandas as pd
from mlflow.models import ModelSignature, set_model
from mlflow.pyfunc import PythonModel, PythonModelContext
from mlflow.types import ColSpec, Schema
from mlflow.types.schema import Array, Object, Property

from yomiwake.analyzer import Analyzer

_FIELDS = {
    **dict.fromkeys(("surface", "reading", "lemma", "canonical", "pos", "subpos", "conj_type", "conj_form"), "string"),
    **{"start": "long", "end": "long", "semantics": "string", "confidence": "double", "known": "boolean"},
}
_NULLABLE = ("canonical", "subpos", "conj_type", "conj_form")
_MORPHEME = Object([Property(name, kind, required=name not in _NULLABLE) for name, kind in _FIELDS.items()])

SIGNATURE = ModelSignature(
    Schema([ColSpec("string", "text")]), Schema([ColSpec("string", "text"), ColSpec(Array(_MORPHEME), "morphemes")])
)


class AnalyzerModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        self._analyzer = Analyzer(context.artifacts["bundle"])

    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        """A row for each text. A null text has no words."""
        analyses = self._analyzer.analyze_many(model_input["text"].fillna("").tolist())
        rows = [
            (analysis.text, [{name: getattr(word, name) for name in _FIELDS} for word in analysis.morphemes])
            for analysis in analyses
        ]
        return pd.DataFrame(rows, columns=["text", "morphemes"], index=model_input.index)


set_model(AnalyzerModel())
