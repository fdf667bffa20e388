"""The sections of pipelines/senses/params.yaml."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from yomiwake.corpus.settings import Settings, Share, parse
from yomiwake.errors import InputError
from yomiwake.senses.layout import column_at
from yomiwake.support.params import Params

Column = Annotated[str, BeforeValidator(lambda given: column_at(given) if type(given) is int and given > 0 else given)]
"""A name, or a position counted from 1."""


class Columns(Settings):
    """Which column holds what. Each replaces the format's own choice."""

    form: Column | None = None
    label: Column | list[Column] | None = None
    """Several columns are joined with a slash."""
    word: Column | None = None
    boundary: Column | None = None
    sentence: Column | None = None
    document: Column | None = None
    work: Column | None = None
    hint: Column | list[Column] | None = None
    """What a side task learns to predict, such as the part of speech. Tagging never needs it."""


FormatName = Literal["genji", "torahiro", "openchj", "chj-wlsp", "jsemcor", "table"]


class CorpusSettings(Settings):
    path: Path
    format: FormatName | Annotated[list[FormatName], Field(min_length=1)]
    """Several corpora are each in the folder of ``path`` that has their format's name."""
    columns: Columns = Columns()
    encoding: str = "utf-8"
    min_count: PositiveInt | None = None
    max_share: Share | None = None

    @property
    def parts(self) -> list["CorpusSettings"]:
        """The settings of each corpus on its own."""
        if isinstance(self.format, str):
            return [self]
        return [self.model_copy(update={"format": name, "path": self.path / name}) for name in self.format]


class NetworkSettings(Settings):
    window: int = Field(96, ge=4)
    """The most characters of one training example."""
    min_feature_count: PositiveInt = 6
    respelled: Share = 0.1
    members: PositiveInt = 2
    width: PositiveInt = 48
    hidden: PositiveInt = 128
    layers: PositiveInt = 1
    dropout: Share = 0.15
    feature_dropout: Share = 0.15
    hint_weight: NonNegativeFloat = 0.3
    batch_characters: PositiveInt = 2048
    epochs: PositiveInt = 3
    learning_rate: PositiveFloat = 6e-3
    weight_decay: NonNegativeFloat = 0.15
    bf16: bool = False
    device: str = "auto"
    seed: int = 0


class Grid(Settings):
    epochs: list[PositiveInt] = Field(min_length=1)
    learning_rates: list[PositiveFloat] = Field(min_length=1)


class ExperimentSettings(Settings):
    encoder: str
    optimizer: Literal["sgd", "adamw"]
    epochs: PositiveInt
    learning_rate: PositiveFloat
    batch_size: PositiveInt
    grid: Grid
    head_learning_rate: PositiveFloat | None = None
    """Of the new output layer. By default it learns at the encoder's rate."""
    frozen_layers: NonNegativeInt = 0
    """The encoder's lowest layers and its embeddings stay as they are, so they run only once on each instance."""
    test: Literal["instances", "documents"] = "instances"
    """A fifth of each word's instances, as in the paper, or the corpus's test documents."""
    max_words: PositiveInt | None = None
    max_instances: PositiveInt | None = None
    context_words: PositiveInt | None = None
    """Words kept on each side of the target."""
    bf16: bool = False
    device: str = "auto"
    seed: int = 0


def experiment_settings(params: Params) -> ExperimentSettings:
    """The preset under ``experiments`` that ``preset`` names."""
    name, presets = str(params["preset"]), params.section("experiments")
    if name not in presets:
        raise InputError(f"{params.path} has no preset '{name}': choose one of {', '.join(presets)}")
    return parse(ExperimentSettings, presets[name], f"experiments.{name}")


def corpus_settings(params: Params) -> CorpusSettings:
    return parse(CorpusSettings, params["corpus"], "corpus")


def network_settings(params: Params) -> NetworkSettings:
    return parse(NetworkSettings, params["all_words"], "all_words")
