"""The passages of Aozora Bunko's text: one for each line."""

import re
import sys
from collections.abc import Iterator

from yomiwake.documents.passages import STAND_IN, Passage, Tag
from yomiwake.documents.plain import LINE

NOTE = re.compile("(?P<character>※)?［＃(?:[^［］<>\r\n]|［[^［］<>\r\n]*+］)*+］")
_TEXT_LINE = r"[^<\r\n]*+\r?\n"
_RULE = r"-{20,}+"
APPARATUS = re.compile(
    rf"(?:\A(?:{_TEXT_LINE}){{1,12}}?)?^{_RULE}\r?\n【テキスト中に現れる記号について】(?:{_TEXT_LINE}){{1,80}}?{_RULE}"
    r"|^底本[：:][^<\r\n]*+(?:\r?\n[^<\r\n]++)*+",
    re.MULTILINE,
)
"""The title with the legend of symbols, and the colophon. Programs read these as they are."""
_JIS_CODE = re.compile(r"、(?:第[34]水準)?([12])-(\d\d?)-(\d\d?)[、］]")
_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,6})")
_EUC_OFFSET = 0xA0
_EUC_SECOND_PLANE = b"\x8f"


def aozora_passages(source: str) -> Iterator[Passage]:
    """The body's lines. A word runs on across a note, and ※ with its note is the character that the note describes."""
    for line in _lines_of_body(source):
        passage, done = Passage(*line.span()), line.start()
        for note in NOTE.finditer(source, *line.span()):
            passage.add_text(source[done : note.start()], done)
            if note["character"]:
                passage.add_spelled(_described(note[0]), *note.span())
            else:
                passage.tags.append(Tag(*note.span(), "empty"))
            done = note.end()
        passage.add_text(source[done : line.end()], done)
        yield passage


def _lines_of_body(source: str) -> Iterator[re.Match[str]]:
    start = 0
    for apparatus in APPARATUS.finditer(source):
        yield from LINE.finditer(source, start, apparatus.start())
        start = apparatus.end()
    yield from LINE.finditer(source, start)


def _described(note: str) -> str:
    """The character that a note names by its plane, row and cell in JIS X 0213, or by its code point."""
    character = ""
    if code := _JIS_CODE.search(note):
        plane, row, cell = map(int, code.groups())
        encoded = bytes(min(number + _EUC_OFFSET, 0xFF) for number in (row, cell))
        character = (_EUC_SECOND_PLANE * (plane - 1) + encoded).decode("euc_jis_2004", "ignore")
    elif code := _CODE_POINT.search(note):
        character = chr(min(int(code[1], 16), sys.maxunicode))
    # A note is also how a text writes a 《 that is no ruby.
    return character if character.isalpha() else STAND_IN
