"""The passages of ASS and SSA subtitles: one for each line of a dialogue's text."""

import re
from collections.abc import Iterator

from yomiwake.documents.masks import HIDDEN, TIME, add_unmasked, masked
from yomiwake.documents.passages import Passage
from yomiwake.documents.plain import LINE
from yomiwake.errors import InputError

_SECTION = re.compile(r"^\s?\[(?:Script Info|Events)\]", re.IGNORECASE | re.MULTILINE)
_USUAL_COMMAS = 9
"""Before the text, which is the last field."""
_DRAWING = re.compile(r"\{(?=[^{}]*?\\p[1-9])[^{}]*+\}[^{]*+")
_KARAOKE_TIME = re.compile(r"\{(?=[^{}]*?\\[kK][fo]?\d)[^{}]*+\}")
_OVERRIDE = re.compile(r"\{[^{}]*+\}")
_HARD_SPACE = "\\h"
_SHOWN_LINE = re.compile(r"(?:[^\\]|\\(?![Nn]))++|\\[Nn]")


def ass_passages(source: str) -> Iterator[Passage]:
    if source.strip() and not _SECTION.search(source):
        raise InputError("it has no section [Script Info] or [Events]. If it is plain text, add --kind text")
    commas = _USUAL_COMMAS
    for line in LINE.finditer(source):
        key, _, fields = line[0].lstrip().lower().partition(":")
        if key == "format" and fields.rstrip().endswith("text"):
            commas = fields.count(",")
        elif key == "dialogue" and fields.count(",") >= commas:
            text = line[0].split(",", commas)[-1]
            yield from _shown_lines(source, text, line.end() - len(text))


def _shown_lines(source: str, text: str, start: int) -> Iterator[Passage]:
    seen = masked(masked(masked(text, _DRAWING, HIDDEN), _KARAOKE_TIME, TIME), _OVERRIDE, HIDDEN)
    for shown in _SHOWN_LINE.finditer(seen):
        if shown[0] not in ("\\N", "\\n"):
            passage, done = Passage(start + shown.start(), start + shown.end()), start + shown.start()
            for stretch in shown[0].split(_HARD_SPACE):
                if done > passage.start:
                    passage.add_spelled(" ", done - len(_HARD_SPACE), done)
                add_unmasked(passage, source, stretch, done)
                done += len(stretch) + len(_HARD_SPACE)
            yield passage
