"""Add readings to a document of any kind."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from yomiwake.documents import Document, Ruby, open_document, read_document
from yomiwake.documents.files import check_target, replace_file
from yomiwake.documents.notations import Style, check_style
from yomiwake.furigana.analyses import analyses_of
from yomiwake.furigana.corrections import Corrections
from yomiwake.furigana.known import KnownWords
from yomiwake.furigana.rubies import check_grade, choose_rubies

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer


@dataclass(frozen=True)
class Furigana:
    """Adds readings to documents, and leaves the rest of them as it is. The author's own readings win.

    ``style`` is by default the document's own, and ``html`` for plain text. ``above_grade`` leaves bare the words whose
    kanji are all taught by that school year, and ``known`` those of a list. ``per_kanji`` divides a reading among its
    kanji where it divides. ``corrections`` win over the model.
    """

    analyzer: "Analyzer"
    _: KW_ONLY
    style: Style | None = None
    above_grade: int | None = None
    per_kanji: bool = False
    known: KnownWords | None = None
    corrections: Corrections | None = None

    def __post_init__(self) -> None:
        check_style(self.style)
        check_grade(self.above_grade)

    @property
    def keeps_tags(self) -> bool:
        """A .txt that becomes HTML has its tags escaped. One that stays text keeps them."""
        return self.style not in (None, "html")

    def add(self, text: str, *, kind: str | None = None) -> str:
        """A text with its readings. By default, its content tells what ``kind`` it is."""
        document = read_document(text, kind=kind)
        return document.text_with_rubies(self._rubies(document), self.style)

    def add_to_file(
        self, source: str | Path, target: str | Path, *, kind: str | None = None, encoding: str | None = None
    ) -> None:
        """``target`` may be ``source``. It is replaced only once all of it has been written."""
        check_target(Path(target))
        document = open_document(Path(source), kind=kind, encoding=encoding, keeps_tags=self.keeps_tags)
        replace_file(Path(target), self.add_to_document(document))

    def add_to_bytes(
        self, data: bytes, *, name: str = "the document", kind: str | None = None, encoding: str | None = None
    ) -> bytes:
        """A file's content with its readings, in the same encoding: by default the one that HTML declares, or UTF-8."""
        document = read_document(data, name=name, kind=kind, encoding=encoding, keeps_tags=self.keeps_tags)
        return self.add_to_document(document)

    def add_to_document(self, document: Document) -> bytes:
        return document.with_rubies(self._rubies(document), self.style)

    def _rubies(self, document: Document) -> Iterator[Iterator[Ruby]]:
        for analysis in analyses_of(self.analyzer, document, self.corrections):
            yield choose_rubies(analysis, above_grade=self.above_grade, per_kanji=self.per_kanji, known=self.known)
