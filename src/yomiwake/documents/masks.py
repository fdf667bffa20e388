"""Hide what is no running text from a parser, with characters that no text holds. Every offset stays as it was."""

import re

from yomiwake.documents.passages import STAND_IN, Passage, Tag

HIDDEN, CODE, WALL, TIME = "\uffff", "\ufffe", "\ufdd0", "\ufdd1"
"""``CODE`` becomes a stand-in. A word runs on across the others, which become tags."""

_RUN = re.compile(f"{HIDDEN}+|{CODE}+|{WALL}+|{TIME}+")
TEMPLATE_CODE = re.compile(r"\{\{[^{}`\r\n]*+\}\}|\{%[^{}%`\r\n]*+%\}")
"""Of site generators: {{< figure src="猫.png" >}}, {% include 猫.html %}."""


def masked(source: str, pattern: re.Pattern[str], mask: str) -> str:
    return pattern.sub(lambda match: mask * len(match[0]), source)


def add_unmasked(passage: Passage, source: str, masked_text: str, start: int) -> None:
    """Add the stretch of the source that begins at ``start`` and was masked as ``masked_text``."""
    done = start
    for run in _RUN.finditer(masked_text):
        run_start, run_end, mask = start + run.start(), start + run.end(), run[0][0]
        passage.add_text(source[done:run_start], done)
        if mask == CODE:
            passage.add_spelled(STAND_IN, run_start, run_end)
        else:
            passage.tags.append(
                Tag(run_start, run_end, "empty" if mask == HIDDEN else "wall" if mask == WALL else "time")
            )
        done = run_end
    passage.add_text(source[done : start + len(masked_text)], done)
