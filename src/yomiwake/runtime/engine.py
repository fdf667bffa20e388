"""What the analyser asks of a model, whichever kind it is."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol

from yomiwake.errors import BundleError
from yomiwake.morpheme import Morpheme
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device

_ENGINES = {"compact": "yomiwake.compact.engine", "paper": "yomiwake.paper.engine"}


class Piece(NamedTuple):
    """A non-empty text in the models' spelling, no longer than the engine's ``max_length``."""

    text: str
    cuts: tuple[int, ...] = ()
    """Inner offsets at which a word must start."""
    joins: tuple[int, ...] = ()
    """Inner offsets at which no word may start."""


class Engine(Protocol):
    """An exported model. It is safe to share between threads."""

    max_length: int
    device: str
    """Where the model really runs: ``cpu`` or ``cuda``."""

    def decode(
        self, pieces: Sequence[Piece], *, beam: int | None = None, alternatives: int = 0
    ) -> list[list[Morpheme]]:
        """Analyse any number of pieces. The surfaces rebuild each piece, and offsets count from its start.

        ``beam=None`` takes the model's own default. Each word gets at most ``alternatives`` other analyses.
        """
        ...


def load_engine(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> Engine:
    if bundle.kind not in _ENGINES:
        raise BundleError(f"{bundle.folder} holds a '{bundle.kind}' model, which does not analyse text")
    engine: Engine = import_module(_ENGINES[bundle.kind]).load(bundle, device=device, threads=threads)
    return engine
