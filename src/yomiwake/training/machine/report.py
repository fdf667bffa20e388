"""The outcome of each step of the check, as a table to paste into a report."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

_LONGEST_CAUSE = 300
"""In characters. CUDA's errors can run to pages."""


class Row(NamedTuple):
    model: str
    step: str
    device: str
    passed: bool
    details: str


@dataclass
class Report:
    machine: str
    rows: list[Row] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return all(row.passed for row in self.rows)

    def attempt(self, model: str, step: str, device: str, action: Callable[[], str]) -> bool:
        """Run a step, which returns what it measured or raises. A failure becomes a row, and the others still run."""
        try:
            passed, details = True, action()
        except Exception as error:  # Neither torch's errors nor onnxruntime's have a common base.
            passed, details = False, f"{type(error).__name__}: {error}"[:_LONGEST_CAUSE]
        self.rows.append(Row(model, step, device, passed, " ".join(details.split()).replace("|", "\\|")))
        return passed

    def markdown(self) -> str:
        table = [("Model", "Step", "Device", "Result", "Details"), ("---",) * 5]
        table += [(*row[:3], "ok" if row.passed else "FAILED", row.details) for row in self.rows]
        return "".join([f"{self.machine}\n\n", *(f"| {' | '.join(cells)} |\n" for cells in table)])
