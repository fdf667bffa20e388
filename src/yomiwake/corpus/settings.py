"""The sections of params.yaml that the data stages read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from yomiwake.errors import InputError

Split = Literal["train", "dev", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
SplitUnit = Literal["sentence", "file"]
Half = Literal["dev", "test"]
HALVES: tuple[Half, ...] = get_args(Half)
Share = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Archive(Settings):
    """The arguments of ``fetch``."""

    repository: str = Field(pattern=r"^[\w.-]+/[\w.-]+$")
    commit: str = Field(pattern=r"^[0-9a-f]{40}$")
    folders: list[str]
    sha256: str


class Size(Settings):
    documents: PositiveInt
    sentences: PositiveInt


class SourceSettings(Settings):
    path: Path
    """A file, or a folder of them."""
    github: Archive | None = None

    @model_validator(mode="after")
    def _fetch_replaces_only_outputs(self) -> Self:
        if self.github and (self.path.parent != Path("out/raw") or self.path.name == ".."):
            raise ValueError("fetching replaces `path`, so with `github` it must be out/raw/<name>")
        return self


class CorpusSettings(SourceSettings):
    """KNP or Juman++ files."""

    files: str | None = None
    """A glob inside ``path``. By default, every file with one of the usual suffixes."""
    splits: Path | None = None
    """The folder of train.id, dev.id and test.id, inside ``path``."""
    split_by: SplitUnit = "sentence"
    """What is split by its hash, where there are no ``splits``."""
    sizes: dict[Split, Size] = {}

    @model_validator(mode="after")
    def _lists_are_watched(self) -> Self:
        folder = self.path.resolve()
        if self.splits and (folder.is_file() or not (folder / self.splits).resolve().is_relative_to(folder)):
            raise ValueError("`splits` must be a folder inside `path`, which is all that DVC watches")
        return self


class FetchedSettings(SourceSettings):
    github: Archive


class PronouncedSettings(FetchedSettings):
    """Sentences with their pronunciation, as JSUT's labels give them."""

    sizes: dict[Half, PositiveInt] = {}


class DataSettings(Settings):
    max_documents: PositiveInt | None = None
    """Keeps only so many documents of each split, for a quick run."""


class ValidationSettings(Settings):
    min_kana_readings: Share = 0.97
    min_canonical_forms: Share = 0.7


class PseudoSettings(Settings):
    seed: int = 0
    copies: PositiveInt = 4
    unambiguous_rate: Share = 0.1
    """The chance that a word is respelled for training although no other word shares its kana."""


S = TypeVar("S", bound=Settings)


def parse(kind: type[S], section: Any, name: str) -> S:
    try:
        return kind.model_validate(section or {})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, (name, *fault['loc'])))}: {fault['msg']}" for fault in error.errors())
        raise InputError("wrong settings: " + "; ".join(faults)) from error


def parse_named(kind: type[S], section: Any, key: str) -> dict[str, S]:
    """A section that lists corpora by name. It may be absent or empty."""
    if not isinstance(section := section or {}, Mapping):
        raise InputError(f"wrong settings: {key} must give each corpus by name")
    for name in section:
        if not (isinstance(name, str) and name.replace("-", "_").isidentifier()):
            raise InputError(f"wrong settings: the corpus name {name!r} must be a word of letters, digits, - and _")
    return {name: parse(kind, entry, f"{key}.{name}") for name, entry in section.items()}


def parse_corpora(section: Any) -> dict[str, CorpusSettings]:
    if not isinstance(section, Mapping) or not section:
        raise InputError("wrong settings: corpora must give at least one corpus, by name")
    return parse_named(CorpusSettings, section, "corpora")


def parse_sources(params: Mapping[str, Any]) -> list[SourceSettings]:
    """Every corpus in params.yaml: annotated, pronounced and unlabelled."""
    return [
        *parse_corpora(params.get("corpora")).values(),
        *parse_named(PronouncedSettings, params.get("pronounced"), "pronounced").values(),
        *parse_named(FetchedSettings, params.get("unlabelled"), "unlabelled").values(),
    ]
