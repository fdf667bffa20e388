"""What the pipeline's stages call for a preset of kind ``paper``."""

from pathlib import Path
from typing import Any

from yomiwake.annotation import Sentence
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.paper.examples import write_examples
from yomiwake.training.paper.export import check_bundle, write_bundle
from yomiwake.training.paper.launch import launch
from yomiwake.training.paper.model import load_model
from yomiwake.training.paper.settings import ExportSettings, Settings
from yomiwake.training.paper.worker import Job
from yomiwake.training.pipeline.inputs import Inputs

Preset = dict[str, Any]


def encode(inputs: Inputs, settings: Preset, examples: Path) -> dict[str, int]:
    return write_examples(inputs.train, inputs.pseudo, inputs.dev, Settings.of(settings), examples)


def train(examples: Path, settings: Preset, checkpoints: Path, trained: Path) -> None:
    launch(Job(examples, settings, checkpoints, trained))


def export(examples: Path, trained: Path, settings: Preset, bundle: Path, dev: list[Sentence]) -> dict[str, Any]:
    export, limit = ExportSettings.of(settings), Settings.of(settings).max_target_tokens
    return write_bundle(
        load_model(trained), examples, bundle, export.precisions, beam=export.beam, max_target_tokens=limit
    )


def check(examples: Path, trained: Path, settings: Preset, bundle: Bundle, dev: list[Sentence]) -> dict[str, Any]:
    """Fail unless ONNX agrees with torch in fp32, and each reduced precision keeps the F1 of fp32."""
    return check_bundle(load_model(trained), examples, ExportSettings.of(settings), bundle, dev)
