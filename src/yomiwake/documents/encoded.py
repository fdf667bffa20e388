"""Edit a document in its own encoding, so that every byte outside the edits stays."""

import codecs
import re
from collections.abc import Sequence

import numpy as np
import turbohtml
from numpy.typing import NDArray

from yomiwake.documents.passages import Edit
from yomiwake.errors import InputError
from yomiwake.text.kana import KANJI
from yomiwake.text.lines import decode_blocks

_XML_DECLARATION = re.compile(rb"""<\?xml[^<>]*?encoding\s*=\s*["']([\w-]+)""")
_JAPANESE = re.compile(f"[{KANJI}ぁ-ヺ]")
_DECLARED_WITHIN = 65536
_CODECS = {"Shift_JIS": "cp932", "EUC-JP": "euc_jis_2004"}
"""Browsers read more characters, such as ①, than Python's codecs of these names."""
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class EncodingError(InputError):
    """A file's bytes are not in the encoding that it was read in."""


def marked_encoding(data: bytes) -> str:
    """The encoding of a file that can name one only by its byte-order mark."""
    return "utf-16" if data[:2] in _UTF_16 else "utf-8"


def declared_encoding(data: bytes, name: str, *, xml: bool) -> str:
    """The encoding that a page names for itself, by the HTML standard. In XML, a ``<meta>`` names none."""
    declaration = _XML_DECLARATION.match(data)
    label = declaration[1].decode() if declaration else None
    if data.startswith((codecs.BOM_UTF8, *_UTF_16)) or (xml and not label):
        return marked_encoding(data)
    try:
        page = turbohtml.parse(data[:_DECLARED_WITHIN], encoding=label)
    except LookupError:
        raise InputError(
            f"{name}: it declares the unknown encoding {label}. Name the real one with --encoding"
        ) from None
    encoding = page.encoding if page.encoding and page.encoding_confidence == "certain" else "UTF-8"
    if encoding != "UTF-8" and _is_japanese_in_utf_8(data):
        raise EncodingError(
            f"{name}: it declares {encoding}, but its bytes are UTF-8. Correct the declaration, or add --encoding utf-8"
        )
    return _CODECS.get(encoding, encoding.lower())


def _is_japanese_in_utf_8(data: bytes) -> bool:
    text = data.decode(errors="ignore")
    return text.encode() == data and _JAPANESE.search(text) is not None


def character_offsets(data: bytes) -> NDArray[np.int32]:
    """For a parser that counts bytes of UTF-8: how many characters lie before each byte, and before the end."""
    starts_character = (np.frombuffer(data, np.uint8) & 0b1100_0000) != 0b1000_0000
    return np.insert(starts_character.cumsum(dtype=np.int32), 0, 0)


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    pieces, done = list[str](), 0
    for edit in edits:
        pieces += text[done : edit.start], edit.text
        done = edit.end
    return "".join(pieces) + text[done:]


class EncodedText:
    def __init__(self, data: bytes | str, encoding: str, name: str) -> None:
        """A ``str`` stands for a file in UTF-8. The text of bytes is without their byte-order mark."""
        self._name = name
        if isinstance(data, str):
            self.text, self._encoding, self._mark = data, "utf-8", b""
            self._data = data.encode(errors="replace")
            return
        try:
            self.text = "".join(decode_blocks([data], name, encoding))
        except InputError as error:
            raise EncodingError(str(error)) from None
        self._encoding = codecs.lookup(encoding).name.removesuffix("-sig")
        if self._encoding == "utf-16":
            self._encoding = _UTF_16.get(data[:2], "utf-16-le")
        mark = "\ufeff".encode(self._encoding, "ignore")
        self._mark = mark if data.startswith(mark) else b""
        self._data = data.removeprefix(self._mark)

    def edited(self, edits: Sequence[Edit], *, html: bool) -> bytes:
        try:
            edits = [edit._replace(text=self._writable(edit.text, html)) for edit in edits]
            if self.text.encode(self._encoding) == self._data:
                return self._mark + apply_edits(self.text, edits).encode(self._encoding)
            spliced = self._spliced(edits)
            if spliced.decode(self._encoding) == apply_edits(self.text, edits):
                return self._mark + spliced
        except UnicodeError:
            pass
        raise InputError(f"{self._name}: readings cannot be added to it in {self._encoding}. Save it as UTF-8")

    def _writable(self, text: str, html: bool) -> str:
        if not self._encoding.startswith("utf"):
            text = text.replace("ゔ", "ヴ")  # The Japanese encodings have only the katakana.
        return text.encode(self._encoding, "xmlcharrefreplace" if html else "strict").decode(self._encoding)

    def _spliced(self, edits: Sequence[Edit]) -> bytes:
        """cp932 has two codes of the same length for some characters, so copy the bytes instead of encoding anew."""
        pieces, done, done_bytes = list[bytes](), 0, 0
        for start, end, text in edits:
            kept, dropped = (len(self.text[a:b].encode(self._encoding)) for a, b in ((done, start), (start, end)))
            pieces += self._data[done_bytes : done_bytes + kept], text.encode(self._encoding)
            done, done_bytes = end, done_bytes + kept + dropped
        return b"".join(pieces) + self._data[done_bytes:]
