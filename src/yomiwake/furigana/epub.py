"""Rewrite the chapters of an EPUB, and copy every other file of it as it is."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable
from copy import copy
from urllib.parse import unquote
from xml.etree import ElementTree

from yomiwake.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_FILES = 50_000
MAX_CHAPTER_BYTES = 50_000_000
"""Of all the chapters together."""

_MAX_INDEX_BYTES = 10_000_000
_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_CHAPTER_TYPES = ("application/xhtml+xml", "text/html")
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The two that EPUB allows."""
_PASSWORD_FLAG = 0x1
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ElementTree.ParseError,
    LookupError,
    ValueError,
)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def rewrite_chapters(data: bytes, name: str, rewrite: Callable[[bytes, str], bytes]) -> bytes:
    """``rewrite`` takes a chapter and its name. The files keep their order, names, dates and kind of compression."""
    files, chapters, comment = _unpack(data, name)
    packed, changed = io.BytesIO(), False
    with zipfile.ZipFile(packed, "w") as book:
        book.comment = comment
        for info, content in files:
            written = rewrite(content, f"{name}, {info.filename}") if info.filename in chapters else content
            changed |= written != content
            book.writestr(copy(info), written)
    return packed.getvalue() if changed else data


def _unpack(data: bytes, name: str) -> tuple[list[tuple[zipfile.ZipInfo, bytes]], set[str], bytes]:
    """Every file, the names of the chapters, and the archive's comment."""
    try:
        # EPUB's names are UTF-8, whether or not the archive says so.
        with zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8") as book:
            _check_archive(book, name)
            chapters = _chapters(book, name)
            return [(info, _read(book, info)) for info in book.infolist()], chapters, book.comment
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{name}: not an EPUB, or a damaged one: {error}") from None


def _check_archive(book: zipfile.ZipFile, name: str) -> None:
    files = book.infolist()
    if _CONTAINER not in book.namelist():
        raise InputError(f"{name}: a zip archive, but not an EPUB: it has no {_CONTAINER}. Unpack it and name the text")
    if len(files) > MAX_FILES:
        raise InputError(f"{name}: it holds {len(files):,} files, over the limit of {MAX_FILES:,}")
    if (size := sum(info.file_size for info in files)) > MAX_UNPACKED_BYTES:
        raise InputError(f"{name}: it unpacks to {size:,} bytes, over the limit of {MAX_UNPACKED_BYTES:,}")
    for info in files:
        if info.flag_bits & _PASSWORD_FLAG or info.compress_type not in _COMPRESSIONS:
            raise InputError(f"{name}: {info.filename} has a password, or a compression that EPUB does not allow")


def _chapters(book: zipfile.ZipFile, name: str) -> set[str]:
    chapters = set()
    for package in {root.attrib["full-path"] for root in _index(book, _CONTAINER).iterfind(".//{*}rootfile")}:
        for item in _index(book, package).iterfind(".//{*}item"):
            if item.get("media-type") in _CHAPTER_TYPES:
                chapters.add(
                    posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item.attrib["href"])))
                )
    if _ENCRYPTION in book.namelist():
        encrypted = {
            unquote(each.get("URI", "")) for each in _index(book, _ENCRYPTION).iterfind(".//{*}CipherReference")
        }
        if encrypted & chapters:
            raise InputError(f"{name}: its chapters are encrypted (DRM), so they cannot be read")
    size = sum(info.file_size for info in book.infolist() if info.filename in chapters)
    if size > MAX_CHAPTER_BYTES:
        raise InputError(f"{name}: its chapters unpack to {size:,} bytes, over the limit of {MAX_CHAPTER_BYTES:,}")
    return chapters


def _index(book: zipfile.ZipFile, path: str) -> ElementTree.Element:
    info = book.getinfo(path)
    if info.file_size > _MAX_INDEX_BYTES:
        raise zipfile.BadZipFile(f"{path} is over the limit of {_MAX_INDEX_BYTES:,} bytes")
    return ElementTree.fromstring(_read(book, info))


def _read(book: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """Unpack no more than the size that the archive declares, which is the one that the limits were checked on."""
    with book.open(info) as file:
        return file.read(info.file_size)
