"""The passages of Anki's text export: the fields of each note, which may hold HTML."""

import re
from collections.abc import Iterator

from yomiwake.documents.markup import MarkupReader
from yomiwake.documents.masks import CODE, WALL, masked
from yomiwake.documents.passages import Passage
from yomiwake.errors import InputError

_HEADER_LINE = re.compile(r"\ufeff?#(?P<key>[^:\r\n]*)(?::(?P<value>[^\r\n]*))?[\r\n]*")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_NOT_FIELDS = ("deck column", "guid column", "notetype column", "tags column")
_CLOZE_EDGE = re.compile(r"\{\{c[\d,]+::|(?:::[^{}:<>\t\r\n]*+)?\}\}")
"""The end of a cloze takes its hint with it: {{c1::猫::動物}}."""
_NOT_PROSE = re.compile(
    r"\[sound:[^][\r\n]*+\]|\[(latex|\$\$?)\](?:(?!\[\1\])[^\t\r\n])*?\[/\1\]"
    r"|\\[(\[](?:(?!\\[(\[])[^\t\r\n])*?\\[)\]]"
)


def anki_passages(source: str) -> Iterator[Passage]:
    header = _header(source)
    named = header.get("separator", "tab")
    separator = _SEPARATORS.get(named.strip().lower(), named)
    if separator not in _SEPARATORS.values():
        raise InputError(f"the separator '{named}' cannot be used: export the notes again with tabs")
    skipped = {header[key].strip() for key in _NOT_FIELDS if key in header}
    bare = f"[^{re.escape(separator)}\r\n]*+"
    cell = re.compile(f'(?:"(?P<quoted>(?:[^"]|"")*+)"{bare}|(?P<bare>{bare}))(?P<end>\r\n|.|\\Z)', re.DOTALL)
    reader = MarkupReader(source, masked(masked(source, _NOT_PROSE, CODE), _CLOZE_EDGE, WALL))
    column, offset = 1, 0
    while offset < len(source):
        match = (_HEADER_LINE.match(source, offset) if column == 1 else None) or cell.match(source, offset)
        assert match
        if match.re is cell:
            if str(column) not in skipped:
                yield from reader.read_alone(*match.span("bare" if match["quoted"] is None else "quoted"))
            column = column + 1 if match["end"] == separator else 1
        offset = match.end()


def ruby_problem(source: str) -> str:
    if _header(source).get("html", "").strip().lower() == "false":
        return "its header says #html:false, so Anki would show the tags. Leave out --style, or export it with HTML"
    return ""


def _header(source: str) -> dict[str, str]:
    header, offset = {}, 0
    while line := _HEADER_LINE.match(source, offset):
        header[line["key"].strip().lower()], offset = line["value"] or "", line.end()
    return header
