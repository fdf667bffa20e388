"""Add readings to a document of any kind."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from html import escape
from itertools import tee
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Literal, get_args

from yomiwake.errors import InputError
from yomiwake.furigana.encoded import EncodedText, apply_edits, declared_encoding
from yomiwake.furigana.epub import is_zip, rewrite_chapters
from yomiwake.furigana.files import MAX_DOCUMENT_BYTES, check_size, check_target, read_document, replace_file
from yomiwake.furigana.fitting import Placed, fit, place
from yomiwake.furigana.given import is_written_in, lift_readings
from yomiwake.furigana.passages import Edit, Passage
from yomiwake.furigana.plain import aozora_passages, text_passages
from yomiwake.furigana.rubies import check_grade, choose_rubies
from yomiwake.furigana.styles import Style, check_style, marks
from yomiwake.text.kana import has_kanji

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer

Kind = Literal["text", "aozora", "html", "epub"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_KIND_OF_SUFFIX: dict[str, Kind] = {".html": "html", ".htm": "html", ".xhtml": "html", ".xht": "html", ".epub": "epub"}
_SURELY_HTML = re.compile(r"\A[\s\ufeff]*+<(?:!doctype|html|\?xml)|<ruby[\s>]", re.IGNORECASE)
_COMMON_TAG = re.compile(
    r"</(?:body|p|div|h[1-6]|li|td|a|span|em|strong|b|i|code)>|<(?:br ?/?|p)>|<img\s", re.IGNORECASE
)
_NEEDS_ESCAPE = re.compile("[&<]")
_UNESCAPED = re.compile("<|&(?!amp;|lt;)")


@dataclass(frozen=True)
class Furigana:
    """Adds readings to documents, and leaves the rest of them as it is. The author's own readings win.

    ``style`` is by default the document's own, and ``html`` for plain text. ``above_grade`` leaves bare the words whose
    kanji are all taught by that school year. ``per_kanji`` divides a reading among its kanji where it divides.
    """

    analyzer: "Analyzer"
    _: KW_ONLY
    style: Style | None = None
    above_grade: int | None = None
    per_kanji: bool = False

    def __post_init__(self) -> None:
        check_style(self.style)
        check_grade(self.above_grade)

    def add(self, text: str, *, kind: Kind | None = None) -> str:
        """A text with its readings. By default, its content tells what ``kind`` it is."""
        _check_kind(kind)
        if kind == "epub":
            raise InputError("an EPUB is no text: use add_to_file or add_to_bytes")
        return apply_edits(text, self._edits(text, kind or _kind_of_text(text)))

    def add_to_file(
        self, source: str | Path, target: str | Path, *, kind: Kind | None = None, encoding: str | None = None
    ) -> None:
        """``target`` may be ``source``. It is replaced only once all of it has been written."""
        check_target(Path(target))
        with Path(source).open("rb") as file:
            data = read_document(file, str(source))
        replace_file(Path(target), self.add_to_bytes(data, name=str(source), kind=kind, encoding=encoding))

    def add_to_bytes(
        self, data: bytes, *, name: str = "the document", kind: Kind | None = None, encoding: str | None = None
    ) -> bytes:
        """A file's content with its readings, in the same encoding: by default the one that HTML declares, or UTF-8."""
        _check_kind(kind)
        kind = kind or ("epub" if is_zip(data) else _KIND_OF_SUFFIX.get(PurePath(name).suffix.lower()))
        if kind == "epub":
            return rewrite_chapters(data, name, lambda chapter, path: self._rewrite(chapter, path, kind, encoding))
        check_size(len(data), MAX_DOCUMENT_BYTES, name)
        return self._rewrite(data, name, kind, encoding)

    def _rewrite(self, data: bytes, name: str, kind: Kind | None, encoding: str | None) -> bytes:
        document = EncodedText(
            data, encoding or ("utf-8" if kind in ("text", "aozora") else declared_encoding(data)), name
        )
        # A .txt that becomes HTML has its tags escaped. One that stays text, such as an export of Anki's, keeps them.
        tags_are_text = name.lower().endswith(".txt") and self.style in (None, "html")
        kind = kind or _kind_of_text(document.text, tags_are_text=tags_are_text)
        try:
            edits = self._edits(document.text, kind)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        return document.edited(edits, html=kind in ("html", "epub"))

    def _edits(self, source: str, kind: Kind) -> list[Edit]:
        """What to change in the source, in order. For ``epub``, the source is one chapter."""
        is_markup = kind in ("html", "epub")
        own = _own_style(source, kind)
        style = self.style or own or "html"
        lifted = (lift_readings(each, own=own, style=style) for each in _passages(source, kind))
        readable, ahead = tee(each for each in lifted if each[1] or has_kanji(each[0].text))
        analyses = self.analyzer.analyze_many(passage.text for passage, _ in ahead)
        edits: list[Edit] = []
        for (passage, restyled), analysis in zip(readable, analyses, strict=True):
            rubies = choose_rubies(analysis, above_grade=self.above_grade, per_kanji=self.per_kanji)
            placed = [*fit(rubies, passage), *filter(None, (place(ruby, passage) for ruby in restyled))]
            edits += [*_marked(sorted(placed), passage, source, style), *passage.notation]
        if style == "html" and not is_markup and (edits or _UNESCAPED.search(source)):
            edits = _with_escapes(edits, source)
        return sorted(edits, key=lambda edit: (edit.start, edit.end))


def _check_kind(kind: str | None) -> None:
    if kind is not None and kind not in KINDS:
        raise InputError(f"unknown kind of document '{kind}': choose {', '.join(KINDS)}")


def _kind_of_text(text: str, *, tags_are_text: bool = False) -> Kind:
    if _SURELY_HTML.search(text) or (not tags_are_text and _COMMON_TAG.search(text)):
        return "html"
    return "aozora" if is_written_in(text, "aozora") else "text"


def _own_style(source: str, kind: Kind) -> Style | None:
    """The notation in which a text already gives readings."""
    if kind == "aozora":
        return "aozora"
    return "anki" if kind == "text" and is_written_in(source, "anki") else None


def _passages(source: str, kind: Kind) -> Iterator[Passage]:
    if kind in ("html", "epub"):
        from yomiwake.furigana.markup import html_passages  # Only markup pays for importing the tokenizer.

        return html_passages(source, xml=kind == "epub")
    return aozora_passages(source) if kind == "aozora" else text_passages(source)


def _marked(rubies: Iterable[Placed], passage: Passage, source: str, style: Style) -> Iterator[Edit]:
    removed_up_to = {edit.end: edit.start for edit in passage.notation}
    last = Edit(0, 0, "")
    for start, end, reading in rubies:
        kept_end = start  # Of what is still written before the base, once the old notation is gone.
        while kept_end in removed_up_to:
            kept_end = removed_up_to[kept_end]
        previous = last.text[-1:] if last.end == kept_end else source[kept_end - 1]
        before, after = marks(style, source[start:end], reading, previous)
        if before:
            yield Edit(start, start, before)
        yield (last := Edit(end, end, after))


def _with_escapes(edits: list[Edit], source: str) -> list[Edit]:
    """Plain text that becomes HTML must stay text. An author's reading that is written anew is escaped there."""
    removed = {offset for edit in edits for offset in range(edit.start, edit.end)}
    signs = (sign for sign in _NEEDS_ESCAPE.finditer(source) if sign.start() not in removed)
    return edits + [Edit(*sign.span(), escape(sign[0])) for sign in signs]
