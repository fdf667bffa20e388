"""The zip archive of an EPUB or of a Word document, read within limits and written back with few files changed."""

import io
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from xml.etree import ElementTree

from yomiwake.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_FILES = 50_000
MAX_TEXT_BYTES = 50_000_000
"""Of all the files of running text together."""

_MAX_INDEX_BYTES = 10_000_000
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The two that EPUB and Word allow."""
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


class Archive:
    """``expected`` is what a message calls it, such as "an EPUB"."""

    def __init__(self, data: bytes, name: str, expected: str) -> None:
        self._data, self.name, self._expected = data, name, expected
        with self._explaining_damage():
            # The names are UTF-8, whether or not the archive says so.
            self._zip = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
        self.paths = self._zip.namelist()
        files = self._zip.infolist()
        if len(files) > MAX_FILES:
            raise InputError(f"{name}: it holds {len(files):,} files, over the limit of {MAX_FILES:,}")
        if (size := sum(info.file_size for info in files)) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name}: it unpacks to {size:,} bytes, over the limit of {MAX_UNPACKED_BYTES:,}")
        for info in files:
            if info.flag_bits & _PASSWORD_FLAG or info.compress_type not in _COMPRESSIONS:
                raise InputError(f"{name}: {info.filename} has a password, or a compression that is not allowed")

    def index(self, path: str) -> ElementTree.Element:
        """A small XML file that describes others."""
        with self._explaining_damage():
            info = self._zip.getinfo(path)
            if info.file_size > _MAX_INDEX_BYTES:
                raise zipfile.BadZipFile(f"{path} is over the limit of {_MAX_INDEX_BYTES:,} bytes")
            return ElementTree.fromstring(self._read(info))

    def texts(self, paths: Collection[str]) -> dict[str, bytes]:
        with self._explaining_damage():
            files = [self._zip.getinfo(path) for path in paths]
        if (size := sum(info.file_size for info in files)) > MAX_TEXT_BYTES:
            raise InputError(f"{self.name}: its text unpacks to {size:,} bytes, over the limit of {MAX_TEXT_BYTES:,}")
        return {info.filename: self._read(info) for info in files}

    def with_files(self, changed: Mapping[str, bytes]) -> bytes:
        """The files keep their order, names, dates and kind of compression."""
        if not changed:
            return self._data
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.comment = self._zip.comment
            for info in self._zip.infolist():
                archive.writestr(copy(info), changed.get(info.filename) or self._read(info))
        return packed.getvalue()

    def _read(self, info: zipfile.ZipInfo) -> bytes:
        """Unpack no more than the size that the archive declares, which is the one that the limits were checked on."""
        with self._explaining_damage(), self._zip.open(info) as file:
            return file.read(info.file_size)

    @contextmanager
    def _explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{self.name}: not {self._expected}, or a damaged one: {error}") from None
