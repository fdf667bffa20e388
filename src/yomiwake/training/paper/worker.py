"""One process of a training run. DeepSpeed's launcher starts this module on each node."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from yomiwake.errors import InputError
from yomiwake.training.options import Options
from yomiwake.training.paper.course import Course
from yomiwake.training.paper.settings import Settings


@dataclass(frozen=True)
class Job:
    examples: Path
    preset: dict[str, Any]
    checkpoints: Path
    trained: Path
    first_part: Path | None = None
    """The weights after the preset's ``first_steps``, if another run has made them."""

    def to_json(self) -> str:
        return json.dumps(vars(self), default=lambda path: str(path.resolve()))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(preset=fields.pop("preset"), **{name: Path(path) for name, path in fields.items() if path})

    def options(self, ranks: int) -> Options:
        options, total = Options.from_settings(self.preset), Settings.of(self.preset).total_batch_size
        if total is None:
            return options
        accumulation, rest = divmod(total, options.batch_size * ranks)
        if rest:
            raise InputError(f"total_batch_size {total} is no multiple of {ranks} ranks of {options.batch_size}")
        return Options.from_settings(self.preset, accumulation=accumulation)

    def run(self) -> None:
        """Train, and write a plain T5 to ``trained``."""
        course = Course(self.examples, Settings.of(self.preset), self.options(int(os.environ.get("WORLD_SIZE", 1))))
        first_part = self.first_part or self.checkpoints / "first-part"
        if not self.first_part:
            course.first_part(first_part, first_part)
        course.finish(first_part, self.checkpoints, self.trained)


if __name__ == "__main__":
    Job.from_json(Path(sys.argv[1]).read_text()).run()
