"""A preset of the paper's model. The keys of the training loop are in ``training.options``."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar, cast

from yomiwake.errors import InputError
from yomiwake.training.options import Options

PRECISIONS = {"cpu": ("fp32", "int8"), "cuda": ("fp32", "fp16")}

_Section = TypeVar("_Section")


@dataclass(frozen=True, kw_only=True)
class ExcerptSettings:
    max_tokens: int = 256
    """Target tokens in the longest excerpt."""
    batch_tokens: int = 1024
    """Target tokens in a batch."""
    growth_steps: int = 0
    """Updates over which the longest excerpt grows from a few words to ``max_tokens``."""
    dictionary_words: float = 0.0
    """How often a rare word is swapped for a word of JumanDIC with the same tags."""

    def __post_init__(self) -> None:
        _require_counts(self, "max_tokens", "batch_tokens")
        _require_counts(self, "growth_steps", least=0)
        _require_shares(self, "dictionary_words")


@dataclass(frozen=True, kw_only=True)
class Aids:
    guided_attention: float = 0.0
    """The weight of a loss that shows the cross-attention where to look."""
    scored_tokens: int | None = None
    """Take the softmax over about this many tokens: a batch's own, and a sample of the rest."""
    shared_traits: bool = False
    """Learn each embedding as a sum, with parts that subwords of like spelling and tags share."""
    copying_start: bool = False
    """Start a new model with a decoder that writes whichever token it attends to."""
    table_rate: int = 1
    """How many times faster than the other weights the embeddings and position biases learn."""

    def __post_init__(self) -> None:
        _require_shares(self, "guided_attention")
        _require_counts(self, "table_rate")
        _require_counts(self, "scored_tokens", least=4)


@dataclass(frozen=True, kw_only=True)
class Settings:
    checkpoint: str | None = None
    """A T5-family model, by hub name or folder."""
    architecture: Mapping[str, Any] | None = None
    """In place of a checkpoint, the ``T5Config`` of a model to train from scratch."""
    vocabulary_size: int | None = None
    """Build a vocabulary of this size from the training data. By default the checkpoint's is kept."""
    max_source_tokens: int = 128
    max_target_tokens: int = 512
    pseudo_copies: int = 1
    """Respelled copies to add to each sentence that has any."""
    excerpts: ExcerptSettings | None = None
    """Train on runs of words, in place of sentences."""
    aids: Aids | None = None
    first_steps: int = 0
    """Updates to make before the others, at a constant rate and without pseudo-data."""
    total_batch_size: int | None = None
    """Sentences in one update, over all ranks. It sets ``accumulation``."""
    ranks: int | None = None
    """DeepSpeed processes on a node. By default, one for each GPU."""
    hostfile: str | None = None
    """DeepSpeed's list of nodes."""

    @classmethod
    def of(cls, preset: Mapping[str, Any]) -> Self:
        own = {field.name for field in fields(cls)}
        _refuse_unknown(preset, {"kind", "corpora", "export", *own, *(field.name for field in fields(Options))})
        sections: dict[str, Any] = {
            key: _section(kind, key, preset[key])
            for key, kind in (("excerpts", ExcerptSettings), ("aids", Aids))
            if preset.get(key) is not None
        }
        settings = cls(**{key: value for key, value in preset.items() if key in own} | sections)
        _require_counts(settings, "vocabulary_size", "max_source_tokens", "max_target_tokens")
        _require_counts(settings, "total_batch_size", "ranks")
        _require_counts(settings, "pseudo_copies", "first_steps", least=0)
        if (settings.checkpoint is None) == (settings.architecture is None):
            raise InputError("a paper preset needs either a checkpoint or an architecture")
        if settings.architecture is not None and settings.vocabulary_size is None:
            raise InputError("a model that is trained from scratch needs a vocabulary_size")
        if (settings.ranks or settings.hostfile) and not preset.get("deepspeed"):
            raise InputError("ranks and hostfile need deepspeed, such as pipelines/deepspeed/zero2.json")
        if settings.checkpoint and settings.aids and (settings.aids.copying_start or settings.aids.shared_traits):
            raise InputError("copying_start and shared_traits would spoil a checkpoint's weights")
        if settings.aids and not preset.get("optimizer", "adamw").startswith("adamw"):
            raise InputError("aids need the optimizer adamw or adamw_fused")
        if preset.get("deepspeed") and (settings.excerpts or settings.aids or settings.first_steps):
            raise InputError("excerpts, aids and first_steps are for small models, and do not work with deepspeed")
        if settings.excerpts and (not preset.get("max_steps") or "batch_size" in preset or settings.total_batch_size):
            raise InputError("excerpts need max_steps, and take their batch_tokens in place of a batch size")
        if "learning_rate" not in preset:
            raise InputError("a paper preset needs a learning_rate")
        return settings


@dataclass(frozen=True, kw_only=True)
class ExportSettings:
    beam: int = 3
    beam_margin: float | None = None
    """The search drops a hypothesis whose log-probability trails the best by more than this."""
    listed_lines: bool = False
    """A surface that the lexicon lists can have only the lexicon's lines."""
    max_length: int | None = None
    """The most characters that are decoded at once. By default, as many as the longest training sentence has."""
    precision: Mapping[str, str] = field(default_factory=dict)
    """For ``cpu`` and for ``cuda``. The default is ``fp32``."""
    min_int8_speedup: float = 1.0
    """Unless int8 is this many times as fast as fp32 on the exporting machine, fp32 takes its place."""
    max_f1_loss: float = 0.1
    """The most points that a reduced precision may cost in any field."""
    dev_sentences: int | None = None
    """How many dev sentences measure that cost. By default, all."""
    check_sentences: int | None = 50
    """How many dev sentences torch and ONNX must agree on."""

    @classmethod
    def of(cls, preset: Mapping[str, Any]) -> Self:
        settings = _section(cls, "export", preset.get("export") or {})
        _require_counts(settings, "beam", "max_length", "dev_sentences", "check_sentences")
        for name in ("beam_margin", "min_int8_speedup"):
            value = getattr(settings, name)
            if value is not None and (type(value) not in (int, float) or not value >= 0):
                raise InputError(f"the setting {name} must be a number of at least 0, not {value!r}")
        if not isinstance(settings.precision, Mapping) or any(
            precision not in PRECISIONS.get(device, ()) for device, precision in settings.precision.items()
        ):
            raise InputError(f"export.precision is {settings.precision!r}: choose for each device from {PRECISIONS}")
        return settings

    @property
    def precisions(self) -> dict[str, str]:
        return {device: self.precision.get(device, "fp32") for device in PRECISIONS}


def _section(kind: type[_Section], name: str, values: Any) -> _Section:
    if not isinstance(values, Mapping):
        raise InputError(f"{name} should hold named settings, not {values!r}")
    _refuse_unknown(values, {field.name for field in fields(cast(Any, kind))})
    return kind(**values)


def _require_shares(settings: object, *names: str) -> None:
    for name in names:
        value = getattr(settings, name)
        if type(value) not in (int, float) or not 0 <= value <= 1:
            raise InputError(f"the setting {name} must be a number from 0 to 1, not {value!r}")


def _refuse_unknown(section: Mapping[str, Any], known: set[str]) -> None:
    if unknown := sorted(section.keys() - known):
        raise InputError(f"unknown setting {', '.join(unknown)}: this section takes {', '.join(sorted(known))}")


def _require_counts(settings: object, *names: str, least: int = 1) -> None:
    for name in names:
        value = getattr(settings, name)
        if value is not None and (type(value) is not int or value < least):
            raise InputError(f"the setting {name} must be a whole number of at least {least}, not {value!r}")
