"""What the analyser asks of a model, whichever kind it is."""

from collections.abc import Sequence
from typing import Protocol

from yomiwake.morpheme import Morpheme
from yomiwake.text.pieces import Piece

MAX_BEAM = 64


class Engine(Protocol):
    """An exported model. It is safe to share between threads."""

    max_length: int
    device: str
    """Where the model really runs: ``cpu`` or ``cuda``."""

    def decode(
        self, pieces: Sequence[Piece], *, beam: int | None = None, alternatives: int = 0
    ) -> list[list[Morpheme]]:
        """Analyse any number of pieces. The words' offsets count from the start of each piece, and cover it.

        A surface is that span of the piece, or its usual spelling if the engine knows one: 思う for 思ふ.

        ``beam=None`` takes the model's own default. Each word gets at most ``alternatives`` other analyses.
        """
        ...
