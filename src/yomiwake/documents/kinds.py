"""The kinds of document, and how each is recognised."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import NamedTuple

from yomiwake.documents import anki
from yomiwake.documents.aozora import aozora_passages
from yomiwake.documents.archive import Archive
from yomiwake.documents.ass import ass_passages
from yomiwake.documents.cues import cue_passages
from yomiwake.documents.encoded import EncodedText
from yomiwake.documents.epub import CONTAINER, epub_parts
from yomiwake.documents.html import html_passages
from yomiwake.documents.lrc import lrc_passages
from yomiwake.documents.markdown import markdown_insertions, markdown_passages
from yomiwake.documents.notations import Style
from yomiwake.documents.parts import Part
from yomiwake.documents.plain import text_passages
from yomiwake.documents.word import CONTENT_TYPES, word_parts
from yomiwake.errors import InputError


class TextKind(NamedTuple):
    part: Callable[[EncodedText], Part]
    styles: tuple[Style, ...]
    """Those that it can take. The first is the default, unless the document already uses another."""
    suffixes: str = ""
    sign: str = ""
    """A pattern that shows the kind in a file with any other suffix."""
    is_timed: bool = False


class ArchiveKind(NamedTuple):
    parts: Callable[[Archive, str | None], Iterable[Part]]
    styles: tuple[Style, ...]
    suffixes: str
    index_file: str
    """A file that every archive of the kind holds."""
    label: str


_ANY: tuple[Style, ...] = ("html", "anki", "aozora", "brackets")
_START = r"\A[\s\ufeff]*+"

TEXT_KINDS = {
    "anki": TextKind(
        lambda file: Part("", file, anki.anki_passages(file.text), ruby_problem=anki.ruby_problem(file.text)),
        ("anki", "html", "aozora", "brackets"),
        sign=_START + r"#(?:separator|html|deck|notetype|tags|columns|guid)(?: column)?:",
    ),
    "vtt": TextKind(
        lambda file: Part("", file, cue_passages(file.text, webvtt=True)), _ANY, ".vtt", _START + "WEBVTT", True
    ),
    "srt": TextKind(
        lambda file: Part("", file, cue_passages(file.text, webvtt=False)),
        ("brackets", "html", "anki", "aozora"),
        ".srt",
        _START + r"\d+\s+\d+:\d+:[\d,.]+ *-->",
        True,
    ),
    "ass": TextKind(
        lambda file: Part("", file, ass_passages(file.text)),
        ("brackets", "anki", "aozora"),
        ".ass .ssa",
        _START + r"\[Script Info\]",
        True,
    ),
    "lrc": TextKind(
        lambda file: Part("", file, lrc_passages(file.text)),
        ("brackets", "anki", "aozora"),
        ".lrc",
        _START + r"\[(?:ti:|ar:|\d+:\d\d\.\d+\])",
        True,
    ),
    "html": TextKind(
        lambda file: Part("", file, html_passages(file.text)),
        _ANY,
        ".html .htm .xhtml .xht .php",
        _START + r"<(?:!doctype|html|\?xml|\?php)|<ruby[\s>]",
    ),
    "aozora": TextKind(
        lambda file: Part("", file, aozora_passages(file.text)),
        ("aozora", "html", "anki", "brackets"),
        sign="［＃|\n底本：|｜[^｜《》\n]++《[ぁ-ヺー・]++》",
    ),
    "markdown": TextKind(
        lambda file: Part("", file, markdown_passages(file.text), markdown_insertions),
        (*_ANY, "braces"),
        ".md .markdown",
    ),
    "text": TextKind(lambda file: Part("", file, text_passages(file.text)), _ANY),
}
ARCHIVE_KINDS = {
    "epub": ArchiveKind(epub_parts, _ANY, ".epub", CONTAINER, "an EPUB"),
    "docx": ArchiveKind(
        word_parts, ("html", "aozora", "brackets"), ".docx .docm .dotx", CONTENT_TYPES, "a Word document"
    ),
}
_ALL: dict[str, TextKind | ArchiveKind] = {**TEXT_KINDS, **ARCHIVE_KINDS}
KINDS = tuple(sorted(_ALL))
SUFFIXES = {suffix: name for name, kind in _ALL.items() for suffix in kind.suffixes.split()}

_COMMON_TAG = re.compile(
    r"</(?:body|p|div|h[1-6]|li|td|a|span|em|strong|b|i|code)>|<(?:br ?/?|p)>|<img\s", re.IGNORECASE
)
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "a Word document in the older format, or with a password. Save it as .docx, without one",
    b"%PDF-": "a PDF cannot be read. Give the document that it was made from",
    b"{\\rtf": "RTF cannot be read. Save it as .docx",
}


def named_kind(kind: str | None, name: str) -> str | None:
    """The kind that was asked for, or else the one of the name's suffix."""
    if kind is not None and kind not in KINDS:
        raise InputError(f"unknown kind of document '{kind}': choose {', '.join(KINDS)}")
    return kind or SUFFIXES.get(PurePath(name).suffix.lower())


def check_readable(data: bytes, name: str) -> None:
    for start, problem in _UNREADABLE.items():
        if data.startswith(start):
            raise InputError(f"{name}: {problem}")


def kind_of_archive(archive: Archive) -> str:
    for name, kind in ARCHIVE_KINDS.items():
        if kind.index_file in archive.paths:
            return name
    raise InputError(f"{archive.name}: a zip archive, but not an EPUB or a Word document. Unpack it and name the text")


def kind_of_text(text: str, *, tags_are_text: bool) -> str:
    for name, kind in TEXT_KINDS.items():
        if kind.sign and re.search(kind.sign, text, re.IGNORECASE):
            return name
        if name == "html" and not tags_are_text and _COMMON_TAG.search(text):
            return name
    return "text"


def styles_of(kind: str) -> tuple[Style, ...]:
    return _ALL[kind].styles
