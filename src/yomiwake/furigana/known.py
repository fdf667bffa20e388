"""The words that a learner can already read."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

from yomiwake.errors import InputError
from yomiwake.furigana.headwords import Headword, headword
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.tables import count_columns, read_table

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer

MAX_WORDS = 200_000
_COLUMNS = {
    "word": ("surface", "expression", "vocabulary", "front", "kanji", "単語", "表記", "語彙", "見出し語", "漢字"),
    "reading": ("kana", "読み", "よみ", "ふりがな"),
}
_NOT_THE_WORD = re.compile(r"<rt>[^<>]*|<[^<>]*>|\[[^][]*\]|[(（][^(（)）]*[)）]|[\s〜～~]")
"""Tags, readings and notes, as on a flash card: 食[た]べる, 勉強（する）, 〜回."""
_POTENTIAL_OF = re.compile(r"可能動詞:(\S+)")


class KnownWords:
    """A listed word is known in every spelling and inflection. With a reading beside it, only as it is read so."""

    def __init__(self, words: Iterable[str | tuple[str, str]], analyzer: "Analyzer") -> None:
        pairs = ((word, "") if isinstance(word, str) else word for word in words)
        listed = {
            Headword(_NOT_THE_WORD.sub("", word), to_hiragana(said) if is_kana(said) else "") for word, said in pairs
        }
        if len(listed) > MAX_WORDS:
            raise InputError(f"a list of {len(listed):,} known words is longer than the limit of {MAX_WORDS:,}")
        self._headwords, self._ids = listed.copy(), set[str | None]()
        for entry, analysis in zip(listed, analyzer.analyze_many([each.spelling for each in listed]), strict=True):
            if entry.reading in ("", to_hiragana(analysis.reading)):
                # Kana that the model splits are no word that it knows, and their pieces mean nothing.
                whole_words = (word for word in analysis if has_kanji(word.surface) or len(analysis) == 1)
                self._ids |= {word.canonical for word in whole_words} - {None}

    @classmethod
    def read(cls, path: str | Path, analyzer: "Analyzer", *, encoding: str = "utf-8") -> Self:
        """One word a line; or a table whose first two columns, or those that its header names, are word and reading."""
        options = {"encoding": encoding, "encoding_option": "--dictionary-encoding"}
        others = [f"column {number}" for number in range(2, count_columns(path, **options))]
        rows = list(read_table(path, _COLUMNS, required=["word"], headerless=[*_COLUMNS, *others], **options))
        words = [(row.cells["word"], row.cells.get("reading", "")) for row in rows]
        if len(rows) == 1 and not rows[0].under_header and not is_kana(words[0][1]):  # All on one line: 猫,犬,鳥.
            words = [(cell, "") for cell in rows[0].raw]
        return cls(((word, reading) for word, reading in words if not word.startswith("#")), analyzer)

    @classmethod
    def from_bytes(cls, data: bytes, name: str, analyzer: "Analyzer") -> Self:
        """The same, for a file's content."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "words").with_suffix(".xlsx" if name.lower().endswith(".xlsx") else ".txt")
            path.write_bytes(data)
            try:
                return cls.read(path, analyzer)
            except InputError as error:
                raise InputError(str(error).replace(str(path), name)) from None

    def knows(self, words: Sequence[Morpheme]) -> bool:
        """Whether what is read as one, a word or a number with its counter, needs no ruby."""
        if len(words) > 1:
            return self._lists(words) or all(self.knows([word]) for word in words if has_kanji(word.surface))
        ids = [words[0].canonical, *_POTENTIAL_OF.findall(words[0].semantics)]
        return self._lists(words) or not self._ids.isdisjoint(ids)

    def _lists(self, words: Sequence[Morpheme]) -> bool:
        word = headword(words)
        return word in self._headwords or word._replace(reading="") in self._headwords
