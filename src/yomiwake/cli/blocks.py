"""Turns blocks of lines into the output of ``yomiwake analyze``: in this process, until the input proves long."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from yomiwake.workers.policy import CAN_FORK, suits_workers

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer

_CHARACTERS_BEFORE_FORKING = 8_000
_CHARACTERS_BEFORE_SPAWNING = 100_000
"""A spawned worker loads the model for itself, which takes about as long as analysing half of these."""
_DIALOGUE_CHARACTERS = 300
"""A shorter block does not count. It is most likely from a client that waits for each answer before it asks again."""


class Block(NamedTuple):
    """Lines that arrived together."""

    lines: list[str]
    first_number: int
    """The place of the first among the lines of all the files, from 1."""


@dataclass(frozen=True)
class BlockWriter:
    """Calling it gives a block's output. All the analysing happens here, so a worker hands back only bytes."""

    analyzer: "Analyzer"
    format: str
    alternatives: int
    options: dict[str, Any] = field(default_factory=dict)
    """The format's own."""

    def __call__(self, block: Block) -> bytes:
        if self.format == "terms":  # They need the analyser as well as an analysis.
            from yomiwake.search import index_terms

            lines = index_terms(self.analyzer, block.lines)
            return "".join(" ".join(each.term for each in terms) + "\n" for terms in lines).encode()
        module = import_module(f"yomiwake.formats.{self.format}")
        comment = module.COMMENT if self.format == "jumanpp" else ()
        texts = [line for line in block.lines if not line.startswith(comment)]
        analyses = self.analyzer.analyze_many(texts, alternatives=self.alternatives)
        if self.format == "jsonl":
            return b"".join(map(partial(module.encode, **self.options), analyses))
        if self.format == "conllu":
            parts = [module.render(analysis, number) for number, analysis in enumerate(analyses, block.first_number)]
        elif hasattr(module, "render_many"):
            parts = module.render_many(analyses, **self.options)
        else:
            render = partial(module.render, **self.options)
            parts = [f"{line}\n" if line.startswith(comment) else render(next(analyses)) for line in block.lines]
        return "".join(parts).encode()


def write_blocks(writer: BlockWriter, blocks: Iterator[Block], workers: int) -> Generator[bytes, None, None]:
    """The output of each block, in order. The first block also fills the caches, so that no two workers compile one."""
    analyzer = writer.analyzer
    left = _CHARACTERS_BEFORE_FORKING if CAN_FORK else _CHARACTERS_BEFORE_SPAWNING
    for number, block in enumerate(blocks):
        if (characters := sum(map(len, block.lines))) >= _DIALOGUE_CHARACTERS:
            left -= characters
        if workers and number and left <= 0 and suits_workers(analyzer.bundle.kind, analyzer.device):
            from yomiwake.workers.ordered import map_in_order

            work = replace(writer, analyzer=analyzer.shared_with_forks()) if CAN_FORK else writer
            yield from map_in_order(work, chain([block], blocks), count=workers, trial=Block(["猫"], 1), fork=CAN_FORK)
            return
        yield writer(block)
