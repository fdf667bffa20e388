"""A preset of the paper's model. The keys of the training loop are in ``training.options``."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from yomiwake.errors import InputError
from yomiwake.training.options import Options

PRECISIONS = {"cpu": ("fp32", "int8"), "cuda": ("fp32", "fp16")}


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
        settings = cls(**{key: value for key, value in preset.items() if key in own})
        _require_counts(settings, "vocabulary_size", "max_source_tokens", "max_target_tokens")
        _require_counts(settings, "total_batch_size", "ranks")
        _require_counts(settings, "pseudo_copies", least=0)
        if (settings.checkpoint is None) == (settings.architecture is None):
            raise InputError("a paper preset needs either a checkpoint or an architecture")
        if settings.architecture is not None and settings.vocabulary_size is None:
            raise InputError("a model that is trained from scratch needs a vocabulary_size")
        if (settings.ranks or settings.hostfile) and not preset.get("deepspeed"):
            raise InputError("ranks and hostfile need deepspeed, such as pipelines/deepspeed/zero2.json")
        if "learning_rate" not in preset:
            raise InputError("a paper preset needs a learning_rate")
        return settings


@dataclass(frozen=True, kw_only=True)
class ExportSettings:
    beam: int = 3
    precision: Mapping[str, str] = field(default_factory=dict)
    """For ``cpu`` and for ``cuda``. The default is ``fp32``."""
    max_f1_loss: float = 0.1
    """The most points that a reduced precision may cost in any field."""
    dev_sentences: int | None = None
    """How many dev sentences measure that cost. By default, all."""
    check_sentences: int | None = 50
    """How many dev sentences torch and ONNX must agree on."""

    @classmethod
    def of(cls, preset: Mapping[str, Any]) -> Self:
        section = preset.get("export") or {}
        _refuse_unknown(section, {field.name for field in fields(cls)})
        settings = cls(**section)
        _require_counts(settings, "beam", "dev_sentences", "check_sentences")
        if not isinstance(settings.precision, Mapping) or any(
            precision not in PRECISIONS.get(device, ()) for device, precision in settings.precision.items()
        ):
            raise InputError(f"export.precision is {settings.precision!r}: choose for each device from {PRECISIONS}")
        return settings

    @property
    def precisions(self) -> dict[str, str]:
        return {device: self.precision.get(device, "fp32") for device in PRECISIONS}


def _refuse_unknown(section: Mapping[str, Any], known: set[str]) -> None:
    if unknown := sorted(section.keys() - known):
        raise InputError(f"unknown setting {', '.join(unknown)}: this section takes {', '.join(sorted(known))}")


def _require_counts(settings: object, *names: str, least: int = 1) -> None:
    for name in names:
        value = getattr(settings, name)
        if value is not None and (type(value) is not int or value < least):
            raise InputError(f"the setting {name} must be a whole number of at least {least}, not {value!r}")
