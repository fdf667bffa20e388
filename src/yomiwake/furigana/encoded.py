"""Edit a document in its own encoding, so that every byte outside the edits stays."""

import codecs
import re
from collections.abc import Sequence

from yomiwake.errors import InputError
from yomiwake.furigana.passages import Edit
from yomiwake.text.lines import decode_blocks

_DECLARATION = re.compile(rb"""<(?:\?xml[^<>]*?encoding|meta[^<>]*?charset)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_DECLARED_WITHIN = 2048
_WINDOWS_JAPANESE = ("shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j")
"""What browsers read as cp932."""
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def declared_encoding(data: bytes) -> str:
    """The encoding that HTML or XML names for itself, by a byte-order mark or a declaration."""
    if data[:2] in _UTF_16:
        return "utf-16"
    declaration = _DECLARATION.search(data, 0, _DECLARED_WITHIN)
    if declaration is None or data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    label = declaration[1].decode().lower()
    return "cp932" if label in _WINDOWS_JAPANESE else label


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    pieces, done = list[str](), 0
    for edit in edits:
        pieces += text[done : edit.start], edit.text
        done = edit.end
    return "".join(pieces) + text[done:]


class EncodedText:
    def __init__(self, data: bytes, encoding: str, name: str) -> None:
        self.text = "".join(decode_blocks([data], name, encoding))
        """Without its byte-order mark."""
        self._name, self._encoding = name, codecs.lookup(encoding).name.removesuffix("-sig")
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
