"""What the model stages ask of a kind of model."""

from __future__ import annotations

import json
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from yomiwake.annotation import Sentence
    from yomiwake.runtime.bundle import Bundle
    from yomiwake.training.pipeline.inputs import Inputs

Settings = dict[str, Any]


class Recipe(Protocol):
    """The module ``yomiwake.training.<kind>.recipe``."""

    def encode(self, inputs: Inputs, settings: Settings, examples: Path, /) -> dict[str, Any]:
        """Write the examples, and return counts."""

    def train(self, examples: Path, settings: Settings, checkpoints: Path, trained: Path, /) -> None:
        """Write the chosen weights and curves.json."""

    def export(
        self, examples: Path, trained: Path, settings: Settings, bundle: Path, dev: list[Sentence], /
    ) -> dict[str, Any]:
        """Write the bundle's files, and return the settings for its manifest."""

    def check(
        self, examples: Path, trained: Path, settings: Settings, bundle: Bundle, dev: list[Sentence], /
    ) -> dict[str, Any]:
        """Compare ONNX with torch. Return figures that include ``agreement``, from 0 to 1, or raise."""


def load_recipe(kind: str) -> Recipe:
    return cast(Recipe, import_module(f"yomiwake.training.{kind}.recipe"))


def read_curves(trained: Path) -> dict[str, list[tuple[int, float]]]:
    """The trainer's log as points of (step, value), by name."""
    curves: dict[str, list[tuple[int, float]]] = {}
    for row in json.loads((trained / "curves.json").read_bytes()):
        step = int(row.pop("step"))
        for name, value in row.items():
            curves.setdefault(name, []).append((step, value))
    return curves
