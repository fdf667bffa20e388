"""Tables of figures for the terminal."""

from collections.abc import Mapping, Sequence

from yomiwake.evaluation.bootstrap import Difference
from yomiwake.evaluation.judge import FIELDS


def aligned(rows: Sequence[Sequence[str]], *, labels: int = 1) -> str:
    """The first ``labels`` columns are set to the left, and the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(cell.ljust(widths[i]) if i < labels else cell.rjust(widths[i]) for i, cell in enumerate(row))
        for row in rows
    )


def score_table(scores: Mapping[str, Mapping[str, float]]) -> str:
    names = (*FIELDS, "restored")
    rows = [(row, *(f"{of[name]:.2f}" if name in of else "-" for name in names)) for row, of in scores.items()]
    return aligned([("", *names), *rows])


def difference_cells(difference: Difference) -> tuple[str, str, str]:
    """The old score, the change and the change's interval."""
    new, old, low, high, *_ = difference
    return f"{old:.2f}", f"{new - old:+.2f}", f"{low:+.2f} to {high:+.2f}"
