"""The four steps that the pipeline's stages call. Each imports its own code, so a stage depends on no other step's."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from yomiwake.training.paper.settings import ExportSettings, Settings

if TYPE_CHECKING:
    from yomiwake.annotation import Sentence
    from yomiwake.runtime.bundle import Bundle
    from yomiwake.training.pipeline.inputs import Inputs

Preset = dict[str, Any]


def encode(inputs: Inputs, settings: Preset, examples: Path) -> dict[str, int]:
    from yomiwake.training.paper.examples import write_examples

    return write_examples(inputs.train, inputs.pseudo, inputs.dev, Settings.of(settings), examples)


def train(examples: Path, settings: Preset, checkpoints: Path, trained: Path) -> None:
    from yomiwake.training.paper.launch import launch
    from yomiwake.training.paper.worker import Job

    launch(Job(examples, settings, checkpoints, trained))


def export(examples: Path, trained: Path, settings: Preset, bundle: Path, dev: list[Sentence]) -> dict[str, Any]:
    from yomiwake.training.paper.export import export_bundle
    from yomiwake.training.paper.model import load_model

    export, limit = ExportSettings.of(settings), Settings.of(settings).max_target_tokens
    return export_bundle(load_model(trained), examples, export, bundle, dev, limit)


def check(examples: Path, trained: Path, settings: Preset, bundle: Bundle, dev: list[Sentence]) -> dict[str, Any]:
    """Fail unless ONNX agrees with torch in fp32, and each reduced precision keeps the F1 of fp32."""
    from yomiwake.training.paper.export import check_bundle
    from yomiwake.training.paper.model import load_model

    return check_bundle(load_model(trained), ExportSettings.of(settings), bundle, dev)
