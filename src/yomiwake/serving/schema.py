"""The service's requests and responses, as its OpenAPI document describes them."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class AnalyzeRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, json_schema_extra={"examples": [{"texts": ["公園に行く"]}]})

    texts: list[str] = Field(fail_fast=True)
    alternatives: int = Field(0, ge=0, le=5, description="The most other analyses to give for each word.")
    furigana: bool = Field(False, description="Whether to give each word split into parts, with their readings.")


class Word(BaseModel):
    surface: str
    reading: str
    lemma: str
    canonical: str | None
    pos: str
    subpos: str | None
    conj_type: str | None
    conj_form: str | None
    start: int = Field(description="In code points of the text.")
    end: int
    semantics: str
    confidence: float
    known: bool = Field(description="Whether a lexicon holds the word.")
    alternatives: list["Word"] = []
    furigana: list[tuple[str, str | None]] = []


class Record(BaseModel):
    """A line of ``yomiwake analyze --format jsonl``."""

    text: str
    morphemes: list[Word]
    sentences: list[tuple[int, int]]
    format_version: int


class AnalyzeResponse(BaseModel):
    results: list[Record]


class ModelInfo(BaseModel):
    source: str = Field(description="The bundle or registry address that the service was started with.")
    version: str | None = Field(description="The version in the registry, for a registered model.")
    digest: str = Field(description="Identifies the model's files and settings.")
    kind: str
    device: str = Field(description="Where the model really runs.")
    provenance: dict[str, Any]
    yomiwake: str


class Reloaded(BaseModel):
    changed: bool
    model: ModelInfo


class Problem(BaseModel):
    detail: str
