"""Read a document of any kind into passages, and write it again with changes."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from yomiwake.documents.archive import Archive, is_zip
from yomiwake.documents.encoded import EncodedText, apply_edits, declared_encoding, marked_encoding
from yomiwake.documents.files import MAX_DOCUMENT_BYTES, check_size, read_within_limit
from yomiwake.documents.fitting import fit, place
from yomiwake.documents.given import Lifter, read_spans
from yomiwake.documents.kinds import (
    ARCHIVE_KINDS,
    TEXT_KINDS,
    check_readable,
    kind_of_archive,
    kind_of_text,
    named_kind,
    styles_of,
)
from yomiwake.documents.notations import Style, check_style
from yomiwake.documents.parts import Part
from yomiwake.documents.passages import Edit, Passage, Ruby
from yomiwake.documents.plain import html_escapes
from yomiwake.errors import InputError
from yomiwake.text.lines import MAX_CHARACTERS

STANDARD_INPUT = "-"
MAX_PASSAGES = 1_000_000
_PLAIN_KINDS = ("text", "aozora")
_RESTYLED_KINDS = (*_PLAIN_KINDS, "anki")
"""Their own readings are written anew when another style is asked for."""
_STARTS_WITH_TAG = re.compile(rb"\s*<")


class Document:
    """``passages`` are its running text, in the order of reading."""

    def __init__(self, name: str, kind: str, parts: Iterable[Part], archive: Archive | None = None) -> None:
        self.name, self.kind, self._parts, self._archive = name, kind, list(parts), archive
        self.is_timed = kind in TEXT_KINDS and TEXT_KINDS[kind].is_timed
        try:
            passages = self._checked_passages()
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        lifter = Lifter(passages, kind)
        self.passages = list(map(lifter.lift, passages))
        self._used_styles = lifter.used_styles

    def source(self, passage: Passage) -> str:
        """The whole file in which a passage is written."""
        return self._parts[passage.part].file.text

    def place(self, passage: Passage, offset: int) -> str:
        """Where a person finds a character of a passage: "line 12", "ch1.xhtml line 12" or "paragraph 12"."""
        unit = "paragraph" if self.kind == "docx" else "line"
        number = bisect_left(self._unit_ends[passage.part], passage.starts[offset]) + 1
        is_only_text = not self._archive or (self.kind == "docx" and passage.part == 0)
        return f"{unit} {number}" if is_only_text else f"{Path(self._parts[passage.part].path).name} {unit} {number}"

    def style(self, asked: Style | None) -> Style:
        """The style to write: the one asked for if the document can take it, and by default its own."""
        check_style(asked)
        styles = styles_of(self.kind)
        own = [each for each in ("braces", "aozora", "anki") if each in self._used_styles and each in styles]
        style = asked or (own[0] if own and self.kind in ("text", "markdown") else styles[0])
        if style not in styles:
            raise InputError(f"{self.name}: {self.kind} cannot take the style {style}. Choose {', '.join(styles)}")
        for part in self._parts:
            if style == "html" and part.ruby_problem:
                raise InputError(f"{self.name}: {part.ruby_problem}")
        return style

    def with_rubies(self, rubies: Iterable[Iterable[Ruby]], style: Style | None = None) -> bytes:
        """The file with more readings, given in order for each passage. The author's own win."""
        style = self.style(style)
        changed = {
            part.path: part.file.edited(edits, html=self.kind in ("html", "epub", "docx"))
            for part, edits in zip(self._parts, self._edits(rubies, style), strict=True)
            if edits or not self._archive
        }
        return self._archive.with_files(changed) if self._archive else changed[""]

    def text_with_rubies(self, rubies: Iterable[Iterable[Ruby]], style: Style | None = None) -> str:
        """The same, for a document that is one text."""
        return apply_edits(self._parts[0].file.text, self._edits(rubies, self.style(style))[0])

    def text_with_passages(self, texts: Iterable[str | None]) -> str:
        """A document that is one text, with each passage and its markup replaced, or left as it is for ``None``."""
        pairs = zip(self.passages, texts, strict=True)
        edits = [Edit(passage.start, passage.end, text) for passage, text in pairs if text is not None]
        return apply_edits(self._parts[0].file.text, edits)

    def _checked_passages(self) -> list[Passage]:
        passages: list[Passage] = []
        for index, part in enumerate(self._parts):
            for passage in part.passages:
                if len(passage) > MAX_CHARACTERS:
                    raise InputError(f"a line or paragraph is longer than the limit of {MAX_CHARACTERS:,} characters")
                if len(passages) == MAX_PASSAGES:
                    raise InputError(f"it has more than the limit of {MAX_PASSAGES:,} lines or paragraphs")
                if passage.text.strip():
                    passage.part = index
                    passages.append(passage)
        return passages

    @cached_property
    def _unit_ends(self) -> list[list[int]]:
        """Where each line ends, or each paragraph of a Word document, in each part."""
        end = re.compile(r"</\w+:p>" if self.kind == "docx" else "\r\n?|\n")
        return [[match.start() for match in end.finditer(part.file.text)] for part in self._parts]

    def _edits(self, rubies: Iterable[Iterable[Ruby]], style: Style) -> list[list[Edit]]:
        """What to change in each part, in order."""
        edits: list[list[Edit]] = [[] for _ in self._parts]
        restyles = self.kind in _RESTYLED_KINDS and style != self.style(None)
        for passage, proposed in zip(self.passages, rubies, strict=True):
            placed = list(fit(proposed, passage, read_spans(passage.text, style)))
            removals: list[Edit] = []
            for notation in passage.notations if restyles else ():
                if restyled := place(notation.ruby, passage):
                    placed.append(restyled)
                    removals += notation.removals
            part = self._parts[passage.part]
            edits[passage.part] += [*part.mark(part.file.text, passage, sorted(placed), style, removals), *removals]
        if style == "html" and self.kind in _PLAIN_KINDS:
            edits[0] += html_escapes(self._parts[0].file.text, edits[0])
        return [sorted(each, key=lambda edit: (edit.start, edit.end)) for each in edits]


def open_document(
    path: str | Path, *, kind: str | None = None, encoding: str | None = None, keeps_tags: bool = True
) -> Document:
    """Read a file, or standard input for ``-``."""
    if path == STANDARD_INPUT:
        name, data = "standard input", read_within_limit(sys.stdin.buffer, "standard input")
    else:
        with Path(path).open("rb") as file:
            name, data = str(path), read_within_limit(file, str(path))
    return read_document(data, name=name, kind=kind, encoding=encoding, keeps_tags=keeps_tags)


def read_document(
    data: bytes | str,
    *,
    name: str = "the document",
    kind: str | None = None,
    encoding: str | None = None,
    keeps_tags: bool = True,
) -> Document:
    """By default the suffix of ``name``, or else the content, tells the kind; and the file tells its encoding.

    A .txt with a few common tags is read as HTML, unless ``keeps_tags`` is false.
    """
    asked, kind = kind, named_kind(kind, name)
    if isinstance(data, str):
        if kind in ARCHIVE_KINDS:
            raise InputError(f"{ARCHIVE_KINDS[kind].label} is no text: use add_to_file or add_to_bytes")
        encoding = "utf-8"
    else:
        check_readable(data, name)
        if kind in ARCHIVE_KINDS or (is_zip(data) and not asked):
            archive = Archive(data, name, ARCHIVE_KINDS[kind].label if kind in ARCHIVE_KINDS else "a zip archive")
            kind = kind_of_archive(archive)
            return Document(name, kind, ARCHIVE_KINDS[kind].parts(archive, encoding), archive)
        may_declare = kind == "html" or (kind is None and _STARTS_WITH_TAG.match(data))
        encoding = encoding or (declared_encoding(data, name, xml=False) if may_declare else marked_encoding(data))
    check_size(len(data), MAX_DOCUMENT_BYTES, name)
    file = EncodedText(data, encoding, name)
    kind = kind or kind_of_text(file.text, tags_are_text=not keeps_tags and name.lower().endswith(".txt"))
    return Document(name, kind, [TEXT_KINDS[kind].part(file)])
