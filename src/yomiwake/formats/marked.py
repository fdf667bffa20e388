r"""The marked form, in which users give corrections: この{辛い|からい}カレー, or {こうえん|こうえん|公園}で遊ぶ.

Every line that is not blank is a sentence. A mark says how its characters are read, and nothing of where words end:
it may hold one word, a part of one ({行|い}った) or several. Braces and bars may be full-width, as an IME types them.
Those that belong to the text take a backslash (\{, \|, \}), and so does a backslash before them (\\). There are no
comments, and a stray brace or bar is an error, so that a mistyped mark cannot pass for text.
"""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from yomiwake.errors import InputError
from yomiwake.text.kana import is_kana, to_hiragana

MAX_FAULTS_LISTED = 20

_SIGNS = "{|}｛｜｝"
_FIELD = rf"(?:\\[\\{_SIGNS}]|[^{_SIGNS}])*+"
_MARK = re.compile(rf"[{{｛]({_FIELD})[|｜]({_FIELD})(?:[|｜]({_FIELD}))?[}}｝]")
_START_OF_MARK = re.compile(rf"[{{｛][^{_SIGNS}\n]+[|｜] *.?")
_PLAIN_TEXT = re.compile(_FIELD)
_ESCAPED = re.compile(rf"\\([\\{_SIGNS}])")
_NEEDS_ESCAPE = re.compile(rf"[\\{_SIGNS}]")


class Mark(NamedTuple):
    start: int
    end: int
    reading: str
    """How ``text[start:end]`` is read, in hiragana."""
    spelling: str | None = None
    """The usual spelling of the word meant, such as 公園 for こうえん."""


class MarkedLine(NamedTuple):
    text: str
    """The sentence without its marks, in the width and script in which it was typed."""
    marks: tuple[Mark, ...] = ()
    """In order of position. They do not overlap."""
    place: str = ""
    """The file and line, as in ``corrections.txt:3``."""

    def reading_between(self, start: int, end: int) -> str | None:
        """The reading of a span that consists of whole marks and kana, such as the word 行った of {行|い}った."""
        parts, at = [], start
        for mark in self.marks:
            if mark.start < end and start < mark.end:
                if mark.start < start or end < mark.end:
                    return None
                parts += [self.text[at : mark.start], mark.reading]
                at = mark.end
        reading = _as_reading("".join([*parts, self.text[at:end]]))
        return reading if is_kana(reading) else None


def read_lines(path: Path) -> list[MarkedLine]:
    """The sentences of a UTF-8 file, or of the .txt files in a folder. One error names the malformed lines of all."""
    return parse_files((str(file), file.read_bytes()) for file in _files(path))


def parse_files(files: Iterable[tuple[str, bytes]]) -> list[MarkedLine]:
    """The same, for the names and contents of files."""
    lines, faults = [], []
    for file, data in files:
        try:
            content = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{file} is not UTF-8; save it again in that encoding") from None
        for number, line in enumerate(re.split("\r\n?|\n", content), 1):
            try:
                lines += [parse_line(line, f"{file}:{number}")] if line.strip() else []
            except InputError as fault:
                faults.append(str(fault))
    if faults:
        unlisted = len(faults) - MAX_FAULTS_LISTED
        raise InputError("\n".join(faults[:MAX_FAULTS_LISTED] + ([f"and {unlisted} more"] if unlisted > 0 else [])))
    return lines


def parse_line(line: str, place: str = "") -> MarkedLine:
    """Space around the line and around the fields of a mark is dropped."""
    line = line.strip()
    parts: list[str] = []
    marks = []
    at, length = 0, 0
    while plain := _PLAIN_TEXT.match(line, at):
        parts.append(_unescape(plain[0]))
        length += len(parts[-1])
        if plain.end() == len(line):
            break
        written = _MARK.match(line, plain.end())
        if not written:
            raise InputError(
                f"{place}: a mark should be {{surface|reading}} or {{surface|reading|lemma}}, but found "
                f"'{line[plain.end() :][:20]}'. A brace or bar that belongs to the text takes a backslash before it"
            )
        surface, reading, spelling = (_unescape(field or "").strip() for field in written.groups())
        if not surface:
            raise InputError(f"{place}: the mark {written[0][:40]} has no text before its bar")
        if not is_kana(reading := _as_reading(reading)):
            raise InputError(f"{place}: the reading of {surface[:40]} is {'not in kana' if reading else 'missing'}")
        marks.append(Mark(length, length + len(surface), reading, spelling or None))
        parts.append(surface)
        at, length = written.end(), length + len(surface)
    return MarkedLine("".join(parts), tuple(marks), place)


def has_mark(text: str) -> bool:
    """Whether a text is meant to be in the marked form, even if some of it is malformed. {x|x>0} is not."""
    return any(not start[0].isascii() for start in _START_OF_MARK.finditer(text))


def format_line(line: MarkedLine) -> str:
    """What ``parse_line`` reads, without a line feed."""
    parts, at = [], 0
    for mark in line.marks:
        fields = filter(None, (line.text[mark.start : mark.end], mark.reading, mark.spelling))
        parts += [_escape(line.text[at : mark.start]), "{", "|".join(map(_escape, fields)), "}"]
        at = mark.end
    return "".join([*parts, _escape(line.text[at:])])


def format_lines(lines: Iterable[MarkedLine]) -> str:
    return "".join(f"{format_line(line)}\n" for line in lines)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"there is no file or folder of marked sentences at {path}")
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.iterdir() if file.suffix.lower() == ".txt" and not file.name.startswith("."))
    if not files:
        raise InputError(f"the folder {path} holds no .txt file of marked sentences")
    return files


def _as_reading(kana: str) -> str:
    """Hiragana for kana of any width or composition, without the spaces that people put between names."""
    return to_hiragana("".join(unicodedata.normalize("NFKC", kana).split()))


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(r"\1", text)
