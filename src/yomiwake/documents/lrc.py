"""The passages of LRC lyrics: one for each line that is sung."""

import re
from collections.abc import Iterator

from yomiwake.documents.masks import TIME, add_unmasked, masked
from yomiwake.documents.passages import Passage
from yomiwake.documents.plain import LINE

_TIME = re.compile(r"[\[<]\d+:\d+(?:[.:]\d+)?[\]>]")
_HEADER = re.compile(r"\s*(?:\[[A-Za-z#_]+:|@)")
"""Such as [ti:猫] and @Title=猫."""


def lrc_passages(source: str) -> Iterator[Passage]:
    for line in LINE.finditer(source):
        if not _HEADER.match(line[0]):
            passage = Passage(*line.span())
            add_unmasked(passage, source, masked(line[0], _TIME, TIME), line.start())
            yield passage
