"""The four steps that the pipeline's stages call. Each imports its own code, so a stage depends on no other step's."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yomiwake.annotation import Sentence
    from yomiwake.runtime.bundle import Bundle
    from yomiwake.training.pipeline.inputs import Inputs

Preset = dict[str, Any]


def encode(inputs: Inputs, settings: Preset, examples: Path) -> dict[str, Any]:
    from yomiwake.training.compact import encoding

    return encoding.encode(inputs, settings, examples)


def train(examples: Path, settings: Preset, checkpoints: Path, trained: Path) -> None:
    from yomiwake.training.compact import learning

    learning.train(examples, settings, checkpoints, trained)


def export(examples: Path, trained: Path, settings: Preset, bundle: Path, dev: list[Sentence]) -> dict[str, Any]:
    from yomiwake.training.compact import export

    return export.export(examples, trained, settings, bundle, dev)


def check(examples: Path, trained: Path, settings: Preset, bundle: Bundle, dev: list[Sentence]) -> dict[str, Any]:
    from yomiwake.training.compact import export

    return export.check(examples, trained, settings, bundle, dev)
