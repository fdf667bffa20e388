"""The lines of an input, whichever system saved it."""

from collections.abc import Iterable, Iterator
from itertools import chain

from yomiwake.text.lines import MAX_CHARACTERS, decode_blocks, split_lines


def input_lines(blocks: Iterable[bytes], name: str, encoding: str) -> Iterator[list[str]]:
    """The lines that each block completes. A lone CR ends a line only in an input that has no LF."""
    return split_lines(_with_line_feeds(decode_blocks(blocks, name, encoding)), name)


def _with_line_feeds(texts: Iterator[str]) -> Iterator[str]:
    """No answer waits longer for this: until the first LF, or the limit of a line, no line is complete."""
    held: list[str] = []
    length = 0
    for text in texts:
        held.append(text)
        length += len(text)
        if "\n" in text:
            yield from chain(held, texts)
            return
        if length > MAX_CHARACTERS + len("\r"):
            break
    for text in chain(held, texts):
        yield text.replace("\r", "\n")
