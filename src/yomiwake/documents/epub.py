"""The chapters of an EPUB, in the order of reading."""

import logging
import posixpath
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from yomiwake.documents.archive import Archive
from yomiwake.documents.encoded import EncodedText, declared_encoding
from yomiwake.documents.html import html_passages
from yomiwake.documents.parts import Part
from yomiwake.errors import InputError

CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_CHAPTER_TYPES = ("application/xhtml+xml", "text/html")
_NO_RUBY = (
    "it is an EPUB 2, in which <ruby> is not valid. Add --style brackets, or first upgrade it to EPUB 3, "
    "as with Calibre's `ebook-polish --upgrade-book`"
)
_log = logging.getLogger(__name__)


class _Chapter(NamedTuple):
    in_spine: bool
    is_epub_2: bool


def epub_parts(book: Archive, encoding: str | None) -> Iterator[Part]:
    chapters = _chapters(book)
    if _ENCRYPTION in book.paths:
        encrypted = {unquote(each.get("URI", "")) for each in book.index(_ENCRYPTION).iterfind(".//{*}CipherReference")}
        if encrypted & chapters.keys():
            raise InputError(f"{book.name}: its chapters are encrypted (DRM), so they cannot be read")
    texts = book.texts(chapters)
    has_ruby = any(b"<ruby" in data for data in texts.values())  # Then more of it spoils nothing.
    for path, data in texts.items():
        name = f"{book.name}, {path}"
        file = EncodedText(data, encoding or declared_encoding(data, name, xml=True), name)
        passages = html_passages(file.text, xml=True)
        for passage in passages:
            passage.aside = not chapters[path].in_spine
        yield Part(path, file, passages, ruby_problem=_NO_RUBY if chapters[path].is_epub_2 and not has_ruby else "")


def _chapters(book: Archive) -> dict[str, _Chapter]:
    """By their paths: those of the spine in its order, and then the others, such as the table of contents."""
    # Readers on Windows and macOS find a file that is named in another letter case.
    path_of = {_folded(path): path for path in book.paths} | {path: path for path in book.paths}
    chapters: dict[str, _Chapter] = {}
    roots = book.index(CONTAINER).iterfind(".//{*}rootfile")
    for package_path in dict.fromkeys(root.get("full-path", "") for root in roots):
        package = book.index(path_of.get(package_path) or path_of.get(_folded(package_path), package_path))
        spine = {each.get("idref"): place for place, each in enumerate(package.iterfind(".//{*}itemref"))}
        items = [item for item in package.iterfind(".//{*}item") if item.get("media-type") in _CHAPTER_TYPES]
        for item in sorted(items, key=lambda item: spine.get(item.get("id"), len(spine))):
            named = posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(item.get("href", ""))))
            if path := path_of.get(named) or path_of.get(_folded(named)):
                chapters[path] = _Chapter(item.get("id") in spine or not spine, package.get("version", "") == "2.0")
            else:
                _log.warning("%s: its manifest lists the chapter %s, which it does not hold", book.name, named)
    if not chapters:
        raise InputError(f"{book.name}: it holds no chapter that its manifest lists")
    return chapters


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
