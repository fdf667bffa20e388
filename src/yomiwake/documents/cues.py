"""The passages of SRT and WebVTT subtitles: one for each line of a cue."""

import re
from collections.abc import Iterator
from itertools import pairwise

from yomiwake.documents.markup import MarkupReader
from yomiwake.documents.masks import HIDDEN, TIME, masked
from yomiwake.documents.passages import Passage
from yomiwake.errors import InputError

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TIMING = re.compile(r"\s*\d+:\d[\d:,.]*\s*--?>")
_CUE_NUMBER = re.compile(r"[\s\ufeff]*\d+\s*")
_WORD_TIME = re.compile(r"<\d+:\d[\d:.]*>")
_OVERRIDE = re.compile(r"\{(?:\\|[A-Za-z]:)[^{}\r\n]*+\}")
"""Players follow some of other formats' commands, such as {\\an8}."""


def cue_passages(source: str, *, webvtt: bool) -> Iterator[Passage]:
    """In WebVTT, what follows an empty line is a name, a note or a style until the next timing."""
    reader = MarkupReader(source, masked(masked(source, _WORD_TIME, TIME), _OVERRIDE, HIDDEN))
    in_cue = has_cues = False
    for line, following in pairwise(_LINE.finditer(source + "\n")):
        if _TIMING.match(line[1]):
            in_cue = has_cues = True
        elif not line[1].strip():
            in_cue &= not (webvtt and not line[1])
        elif in_cue and not (_CUE_NUMBER.fullmatch(line[1]) and _TIMING.match(following[1])):
            yield from reader.read_alone(*line.span(1))
    if not has_cues and source.strip() and not source.startswith("WEBVTT"):
        raise InputError("it has no timing such as 00:00:01,000 --> 00:00:03,000. If it is plain text, add --kind text")
