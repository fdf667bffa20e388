"""What the page asks of the service besides analysis. Each task is the body of a request, and gives its answer."""

import base64
import io
import weakref
import zipfile
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath
from typing import Annotated, Any, Literal, cast

from pydantic import Base64Bytes, BaseModel, Field

from yomiwake.analyzer import Analyzer
from yomiwake.documents import Document, EncodingError, Ruby, read_document
from yomiwake.documents.kinds import styles_of
from yomiwake.documents.notations import Style
from yomiwake.errors import InputError
from yomiwake.formats.marked import parse_files
from yomiwake.formats.ruby import Unit
from yomiwake.furigana import KnownWords
from yomiwake.furigana.rubies import check_grade, is_left_bare
from yomiwake.morpheme import Morpheme
from yomiwake.serving.running_text import RunningText
from yomiwake.serving.schema import LONGEST_LABEL

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 60_000_000
MAX_CHARACTERS = 300_000
"""Of running text. A browser holds every word of it."""
_QUICK_CHARACTERS = 10_000
_USE_THE_COMMAND = "Divide it, or use the command yomiwake furigana."


class Task(BaseModel):
    @property
    def is_quick(self) -> bool:
        return False

    def answer(self, analyzer: Analyzer) -> dict[str, Any]:
        raise NotImplementedError


class Upload(Task):
    name: str = Field(max_length=255)
    data: Base64Bytes
    encoding: Literal["utf-8", "cp932", "euc_jis_2004", "utf-16"] | None = None

    def running_text(self) -> RunningText:
        if len(self.data) > MAX_FILE_BYTES or _unpacked_size(self.data) > MAX_UNPACKED_BYTES:
            raise InputError(f"{self.name} is too large for this page. {_USE_THE_COMMAND}")
        try:
            running = RunningText(read_document(self.data, name=self.name, encoding=self.encoding, keeps_tags=False))
        except EncodingError:
            raise InputError(
                f"{self.name} cannot be read as text. Choose its encoding: older Japanese files are often in Shift_JIS."
            ) from None
        _check_length(running.text, self.name)
        return running


class ReadPasted(Task):
    """The text of the box, without the readings that are written in it. Any markup is text like the rest."""

    text: str

    @property
    def is_quick(self) -> bool:
        return len(self.text) <= _QUICK_CHARACTERS

    def answer(self, analyzer: Analyzer) -> dict[str, Any]:
        _check_length(self.text, "The text")
        return _with_readings(RunningText(read_document(self.text, kind="text")), analyzer)


class Read(Upload):
    """A document's running text, and the styles in which it can take readings."""

    def answer(self, analyzer: Analyzer) -> dict[str, Any]:
        running = self.running_text()
        return _with_readings(running, analyzer) | {"styles": _styles(running.document)}


class Write(Upload):
    """The document with the readings that the page shows. Their offsets are those of the running text."""

    style: Style
    rubies: list[tuple[int, int, Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL)]]]

    def answer(self, analyzer: Analyzer) -> dict[str, Any]:
        running = self.running_text()
        data = running.document.with_rubies(running.by_passage(Ruby(*each) for each in self.rubies), self.style)
        path, becomes_html = PurePath(self.name), self.style == "html" and running.document.kind in ("text", "aozora")
        name = f"{path.stem}-furigana{'.html' if becomes_html else path.suffix}"
        return {"name": name, "data": base64.b64encode(data).decode()}


class ReadMarks(Upload):
    """A file of corrections, as one text with its marks."""

    def answer(self, analyzer: Analyzer) -> dict[str, Any]:
        lines = parse_files([(self.name, self.data)])
        text = "".join(f"{line.text}\n" for line in lines)
        _check_length(text, self.name)
        marks, offset = [], 0
        for line in lines:
            marks += [(offset + mark.start, offset + mark.end, mark.reading, mark.spelling) for mark in line.marks]
            offset += len(line.text) + 1
        if not marks:
            raise InputError(f"{self.name} holds no corrections. Those that this page saves look like {{猫|ねこ}}.")
        return {"text": text, "marks": marks}


class FindBare(Task):
    """Which units a learner can read without furigana. ``known`` are lists of words: a typed one, and a file."""

    grade: int | None
    known: list[Upload] = Field(max_length=2)
    units: list[Annotated[list[Morpheme], Field(min_length=1)]]

    @property
    def is_quick(self) -> bool:
        return sum(len(each.data) for each in self.known) <= _QUICK_CHARACTERS

    def answer(self, analyzer: Analyzer) -> dict[str, Any]:
        check_grade(self.grade)
        lists = [_known_words(each.data, each.name, weakref.ref(analyzer)) for each in self.known]
        units = (Unit(words, []) for words in self.units)
        return {"bare": [any(is_left_bare(unit, self.grade, known) for known in [None, *lists]) for unit in units]}


TASKS: dict[str, type[Task]] = {
    "pasted": ReadPasted,
    "read": Read,
    "write": Write,
    "marks": ReadMarks,
    "bare": FindBare,
}


@lru_cache(maxsize=4)
def _known_words(data: bytes, name: str, analyzer: "weakref.ref[Analyzer]") -> KnownWords:
    """The page asks again after each correction. The weak reference lets a model that was replaced be freed."""
    return KnownWords.from_bytes(data, name, cast(Analyzer, analyzer()))


def _unpacked_size(data: bytes) -> int:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(file.file_size for file in archive.infolist())
    return 0


def _check_length(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name} has {len(text):,} characters; this page takes {MAX_CHARACTERS:,}. {_USE_THE_COMMAND}")


def _with_readings(running: RunningText, analyzer: Analyzer) -> dict[str, Any]:
    def listed(rubies: list[Ruby]) -> list[tuple[int, int, str]]:
        return [(ruby.start, ruby.end, ruby.reading[:LONGEST_LABEL]) for ruby in rubies]

    authors, carried = running.authors_readings(), running.carried_readings(analyzer)
    return {"text": running.text, "authors": listed(authors), "carried": listed(carried)}


def _styles(document: Document) -> list[Style]:
    """The usual one first. Plain text stays plain unless HTML is asked for, and an EPUB 2 cannot take ruby."""
    styles = []
    for style in None, *styles_of(document.kind):
        with suppress(InputError):
            styles.append(document.style(style))
    if document.kind == "text" and styles[0] == "html":
        styles.insert(0, "brackets")
    return list(dict.fromkeys(styles))
