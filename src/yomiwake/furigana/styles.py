"""The notations for a reading."""

import re
from html import escape
from typing import Literal, NamedTuple, get_args

from yomiwake.analysis import Analysis
from yomiwake.errors import InputError
from yomiwake.furigana.rubies import check_grade, choose_rubies
from yomiwake.text.kana import KANJI

Style = Literal["html", "anki", "aozora", "brackets"]
STYLES: tuple[Style, ...] = get_args(Style)

AOZORA_KANJI = f"{KANJI}ヶ仝"
"""What Aozora Bunko's readers take for the base of a reading that has no ｜."""
ANKI_BOUNDS = "\t\r\n>]"
"""Anki takes for the base everything since the start of the field, a tag, another reading, or a space that it drops."""

_AOZORA_RUN = re.compile(f"[{AOZORA_KANJI}]+")
_JOINS_AOZORA_RUN = re.compile(
    f"[{AOZORA_KANJI}］〓\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)  # A note may stand for a kanji.


class Marks(NamedTuple):
    """What is written on each side of a base."""

    before: str
    after: str


def check_style(style: str | None) -> None:
    if style is not None and style not in STYLES:
        raise InputError(f"unknown style '{style}': choose {', '.join(STYLES)}")


def marks(style: Style, base: str, reading: str, previous: str) -> Marks:
    """``previous`` is the last character that is written before the base, or nothing at the start of the text."""
    if style == "html":
        return Marks("<ruby>", f"<rt>{escape(reading)}</rt></ruby>")
    if style == "anki":
        return Marks("" if previous in ANKI_BOUNDS else " ", f"[{reading}]")
    if style == "aozora":
        is_plain = _AOZORA_RUN.fullmatch(base) and not _JOINS_AOZORA_RUN.match(previous)
        return Marks("" if is_plain else "｜", f"《{reading}》")
    return Marks("", f"({reading})")


def render(
    analysis: Analysis,
    style: Style = "html",
    *,
    above_grade: int | None = None,
    per_kanji: bool = False,
    previous: str = "",
) -> str:
    """An analysed text with its readings. Any that the text already holds are text like the rest.

    ``previous`` is the character before the text, if it is a part of a longer one.
    """
    check_style(style)
    check_grade(above_grade)
    as_text = escape if style == "html" else str
    text, done, written = analysis.text, 0, list[str]()
    for start, end, reading, _ in choose_rubies(analysis, above_grade=above_grade, per_kanji=per_kanji):
        if start > done:
            written.append(as_text(text[done:start]))
        before, after = marks(style, text[start:end], reading, written[-1][-1] if written else previous)
        written.append(before + as_text(text[start:end]) + after)
        done = end
    return "".join(written) + as_text(text[done:])
