"""The service's requests and responses, as its OpenAPI document describes them."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema, model_validator

Format = Literal["html", "anki", "aozora", "brackets", "kana", "speech", "prosody", "aquestalk", "romaji"]
LONGEST_LABEL = 200
_Label = Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL)]


class Choice(BaseModel):
    """Labels in place of the model's. A span of several words, or of part of one, needs a reading in kana."""

    model_config = ConfigDict(extra="forbid", strict=True)

    text: int = Field(0, ge=0, description="The index of the text in the request.")
    start: int = Field(ge=0)
    end: int = Field(ge=1)
    reading: _Label
    lemma: _Label | None = None
    canonical: _Label | None = None
    pos: _Label | None = None
    subpos: _Label | None = None
    conj_type: _Label | None = None
    conj_form: _Label | None = None


class AnalyzeRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, json_schema_extra={"examples": [{"texts": ["公園に行く"]}]})

    texts: list[str] = Field(fail_fast=True)
    alternatives: int = Field(0, ge=0, le=10, description="The most other analyses to give for each word.")
    furigana: bool = Field(False, description="Whether to give each word split into parts, with their readings.")
    accent: bool = Field(False, description="Whether to give each word its pronunciation and pitch accent.")
    terms: bool = Field(False, description="Whether to give each text's terms for a search index.")
    doubt: bool = Field(False, description="Whether to give each word a rough chance that it is misread.")
    formats: list[Format] = Field([], fail_fast=True, description="Each adds the text, so written, under its name.")
    # The schema is written in place, since the OpenAPI document takes this model's schema as it is.
    choices: list[Annotated[Choice, WithJsonSchema(Choice.model_json_schema())]] = Field([], fail_fast=True)

    @model_validator(mode="after")
    def _choices_have_texts(self) -> Self:
        if any(choice.text >= len(self.texts) for choice in self.choices):
            raise ValueError(f"a choice's text must be an index into the {len(self.texts)} texts, from 0")
        return self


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
    doubt: float = 0
    alternatives: list["Word"] = []
    furigana: list[tuple[str, str | None]] = Field([], description="A number's parts include its counter.")
    speech: dict[str, Any] = Field({}, description="Its pronunciation, morae, pitch and accent: see docs/speech.md.")


class Term(BaseModel):
    term: str
    start: int
    end: int
    position: int
    is_pair: bool


class Record(BaseModel):
    """A line of ``yomiwake analyze --format jsonl``."""

    text: str
    morphemes: list[Word]
    sentences: list[tuple[int, int]]
    format_version: int
    terms: list[Term] = []
    unapplied_choices: list[tuple[int, int]] = Field([], description="The span of each choice that had no effect.")
    html: str = ""
    anki: str = ""
    aozora: str = ""
    brackets: str = ""
    kana: str = ""
    speech: str = ""
    prosody: str = ""
    aquestalk: str = ""
    romaji: str = ""
    unsaid: str = Field("", description="The characters that speech left out because nothing can read them.")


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
