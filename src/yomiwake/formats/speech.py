"""Katakana as the text is said, with only 、。？！ besides: input for a speech synthesiser."""

import re
from typing import Any

from yomiwake.analysis import Analysis
from yomiwake.speech.script import MARKS, Report, say, strongest, warn_of_unsaid

_BREAK = re.compile(f"[{MARKS}][{MARKS}ー]*")
_LONG = re.compile("ー+")


def to_speech(analysis: Analysis, *, short_links: bool = False, report: Report = warn_of_unsaid) -> str:
    """今日は学校へ行こう becomes キョーワガッコーエイコー."""
    said = "".join([each.sounds + each.mark for each in say(analysis, short_links=short_links, report=report)])
    return _BREAK.sub(lambda marks: strongest(marks[0]), _LONG.sub("ー", said)).lstrip(f"{MARKS}ー")


def render(analysis: Analysis, **options: Any) -> str:
    return to_speech(analysis, **options) + "\n"
