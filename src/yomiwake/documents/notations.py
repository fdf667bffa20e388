"""The notations for a reading, and the edits that write one into a source."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Literal, NamedTuple, get_args

from yomiwake.documents.passages import Edit, Passage, Placed
from yomiwake.errors import InputError
from yomiwake.text.kana import KANJI

Style = Literal["html", "anki", "aozora", "brackets", "braces"]
STYLES: tuple[Style, ...] = get_args(Style)

AOZORA_KANJI = f"{KANJI}ヶ仝"
"""What Aozora Bunko's readers take for the base of a reading that has no ｜."""
ANKI_BOUNDS = "\t\r\n>]"
"""Anki takes for the base everything since the start of the field, a tag, another reading, or a space that it drops."""

_AOZORA_RUN = re.compile(f"[{AOZORA_KANJI}]+")
_JOINS_AOZORA_RUN = re.compile(f"[{AOZORA_KANJI}］〓\ufe00-\ufe0f\U000e0100-\U000e01ef]")  # A note may be a kanji.
_ENDS_ANKI_READING = re.compile(r"[^\s>]\[[^][:]*[ぁ-ヺー]\]\Z")
_LONGEST_ANKI_READING = 64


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
    if style == "braces":
        return Marks("{", f"|{reading}}}")
    return Marks("", f"({reading})")


def insertions(
    source: str, passage: Passage, rubies: Sequence[Placed], style: Style, removals: Sequence[Edit]
) -> Iterator[Edit]:
    """The marks of one passage's rubies, in order. ``removals`` take away the notation that the author used."""
    removed_up_to = {edit.end: edit.start for edit in removals}
    last = Edit(passage.start, passage.start, "")
    for start, end, reading in rubies:
        kept_end = start  # Of what is still written before the base, once the old notation is gone.
        while kept_end in removed_up_to:
            kept_end = removed_up_to[kept_end]
        previous = last.text[-1:] if last.end == kept_end else source[kept_end - 1]
        before, after = marks(style, source[start:end], reading, previous)
        if style == "anki" and last.end != kept_end and not _ends_anki_base(source, kept_end):
            before = " "
        if before:
            yield Edit(start, start, before)
        yield (last := Edit(end, end, after))


def _ends_anki_base(source: str, end: int) -> bool:
    """Within a field, neither a line break nor the ] of [sound:a.mp3] keeps what is before it out of the base."""
    reading = _ENDS_ANKI_READING.search(source, max(end - _LONGEST_ANKI_READING, 0), end)
    return source[end - 1] in "\t>" or reading is not None
