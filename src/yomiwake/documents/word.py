"""The passages of a Word document: one for each paragraph of its body, notes, headers and footers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from xml.parsers import expat

from yomiwake.documents.archive import Archive
from yomiwake.documents.encoded import EncodedText, character_offsets, declared_encoding
from yomiwake.documents.parts import Part
from yomiwake.documents.passages import STAND_IN, Passage, Tag
from yomiwake.documents.word_ruby import FontSizes, Run, Text, word_insertions
from yomiwake.errors import InputError

CONTENT_TYPES = "[Content_Types].xml"
_PART_TYPE = re.compile(
    r"application/vnd\.(?:ms-word|.*wordprocessingml)\..*?(main|footnotes|endnotes|header|footer)\+xml"
)
_ORDER = ("main", "footnotes", "endnotes", "header", "footer")
_STYLES = "word/styles.xml"

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"} | dict.fromkeys(
    ("drawing", "object", "pict", "sym", "m:oMath"), STAND_IN
)
_WITHIN_WORDS = ("r", "t", "proofErr", "bookmarkStart", "bookmarkEnd", "lastRenderedPageBreak")
"""What a ruby may enclose. Word cuts a word at these as it likes."""
_END_NUMBERS = ("footnoteReference", "endnoteReference")
_SET_APART = ("strike", "dstrike", "vertAlign")
_OFF = ("0", "false", "off", "baseline")
_RUBY_FIELD = re.compile(r"\s*EQ\s.{0,200}?\\s\\up\s*\d+\s*\((?P<reading>[^()]*)\)[,;](?P<base>[^()]+)\)")
"""How older files hold ruby: EQ \\o\\ad(\\s\\up 9(かんじ),漢字)."""


def word_parts(document: Archive, encoding: str | None) -> Iterator[Part]:
    roles = {
        each.get("PartName", "").lstrip("/"): role[1]
        for each in document.index(CONTENT_TYPES).iterfind("{*}Override")
        if (role := _PART_TYPE.fullmatch(each.get("ContentType", "")))
    }
    if "main" not in roles.values():
        raise InputError(f"{document.name}: an Office file, but not a Word document")
    sizes = FontSizes(document.index(_STYLES) if _STYLES in document.paths else None)
    paths = sorted(roles.keys() & set(document.paths), key=lambda path: (_ORDER.index(roles[path]), path))
    if not paths or roles[paths[0]] != "main":
        raise InputError(f"{document.name}: a damaged Word document: its body is missing")
    for path, data in document.texts(paths).items():
        name = f"{document.name}, {path}"
        file = EncodedText(data, encoding or declared_encoding(data, name, xml=True), name)
        try:
            reader = _Reader(file.text, aside=roles[path] in ("header", "footer"))
        except expat.ExpatError as error:
            raise InputError(f"{name}: a damaged Word document: {error}") from None
        yield Part(path, file, reader.passages, partial(word_insertions, reader.texts, sizes, reader.prefix))


@dataclass
class _Paragraph:
    passage: Passage
    style: str = ""
    runs: list[Run] = field(default_factory=list)
    """Those that are open. The runs of a ruby lie within another."""
    is_set_apart: bool = False
    """Whether the last text was struck out or raised."""
    base_start: int = 0
    reading: str = ""
    instruction: str = ""


class _Reader:
    def __init__(self, source: str, *, aside: bool) -> None:
        self.passages: list[Passage] = []
        self.texts: list[Text] = []
        self.prefix = ""
        self._source, self._aside = source, aside
        self._open: list[str] = []
        self._is_open: dict[str, int] = {}
        self._paragraphs = [_Paragraph(Passage())]  # A text box has paragraphs within a paragraph.
        data = source.encode()
        self._offsets = character_offsets(data)
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = parser.StartCdataSectionHandler = self._refuse
        parser.Parse(data, True)

    @property
    def _offset(self) -> int:
        return int(self._offsets[self._parser.CurrentByteIndex])

    def _refuse(self, *_: object) -> None:
        raise expat.ExpatError("it holds a doctype or CDATA, which Word does not write")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._open:
            self.prefix, colon, _ = name.partition(":")
            if not colon:
                raise expat.ExpatError("its elements lack Word's prefix w:. Open it in Word and save it again")
        name, start, paragraph = name.removeprefix(f"{self.prefix}:"), self._offset, self._paragraphs[-1]
        value, passage = attributes.get(f"{self.prefix}:val", ""), paragraph.passage
        if name == "p":
            # What newer programs draw is there once more for older ones.
            passage = Passage(start, aside=self._aside or bool(self._is_open.get("mc:Fallback")))
            self._paragraphs.append(_Paragraph(passage))
            self.passages.append(passage)
        elif self._open[-2:] == ["p", "pPr"] and name == "pStyle":
            paragraph.style = value
        elif self._open[-2:] == ["r", "rPr"]:
            paragraph.runs[-1].settings[name] = value
        elif self._is_open.get("rPr") or self._is_open.get("pPr"):
            pass
        elif name == "r":
            paragraph.runs.append(Run(start, paragraph.style))
        elif name == "rPr" and self._open[-1:] == ["r"]:
            paragraph.runs[-1].properties_start = start
        elif name == "t" and self._open[-1:] == ["r"]:
            self._start_text(paragraph, Text(start, paragraph.runs[-1], "xml:space" in attributes))
        elif name in _CHARACTERS:
            passage.add_spelled(_CHARACTERS[name], start, start)
        elif name not in _WITHIN_WORDS:
            self._start_other(name, paragraph, attributes.get(f"{self.prefix}:instr", ""))
        self._open.append(name)
        self._is_open[name] = self._is_open.get(name, 0) + 1

    def _start_text(self, paragraph: _Paragraph, text: Text) -> None:
        self.texts.append(text)
        is_set_apart = any(text.run.settings.get(name, "off") not in _OFF for name in _SET_APART)
        if is_set_apart != paragraph.is_set_apart:
            paragraph.passage.end_number()
        paragraph.is_set_apart = is_set_apart

    def _start_other(self, name: str, paragraph: _Paragraph, instruction: str) -> None:
        start, passage = self._offset, paragraph.passage
        passage.tags.append(Tag(start, start, "wall"))
        if name in _END_NUMBERS:
            passage.end_number()
        elif name == "ruby":
            paragraph.base_start, paragraph.reading = len(passage), ""
        elif name in ("fldChar", "fldSimple"):
            if ruby := _RUBY_FIELD.match(instruction or paragraph.instruction):
                passage.add_spelled(ruby["base"], start, start)
                passage.add_given(len(passage) - len(ruby["base"]), ruby["reading"])
            paragraph.instruction = ""

    def _end(self, _: str) -> None:
        name, paragraph, offset = self._open.pop(), self._paragraphs[-1], self._offset
        self._is_open[name] -= 1
        if name == "p":
            self._paragraphs.pop().passage.end = offset
        elif name == "rPr" and self._open[-1:] == ["r"]:
            run = paragraph.runs[-1]
            end = offset + len(f"</{self.prefix}:rPr>")
            run.properties = self._source[run.properties_start : end] if run.settings else ""
        elif self._is_open.get("rPr") or self._is_open.get("pPr") or name == "pPr":
            pass
        elif name == "r":
            paragraph.runs.pop()
        elif name == "ruby":
            paragraph.passage.add_given(paragraph.base_start, paragraph.reading)
        elif name not in _WITHIN_WORDS:
            paragraph.passage.tags.append(Tag(offset, offset, "wall"))

    def _characters(self, text: str) -> None:
        paragraph, start = self._paragraphs[-1], self._offset
        if self._open[-1] == "instrText":
            paragraph.instruction += text
        elif self._open[-2:] != ["r", "t"] or self._is_open.get("moveFrom"):
            pass
        elif self._is_open.get("rt"):
            paragraph.reading += text
        elif self._source[start] == "&":
            paragraph.passage.add_spelled(text, start, self._source.index(";", start) + 1)
        else:
            paragraph.passage.add_text(text, start)
