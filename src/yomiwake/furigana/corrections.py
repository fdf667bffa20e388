"""An editor's readings, each of which holds wherever its word stands in a document."""

import logging
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Self

from yomiwake.analysis import Analysis
from yomiwake.documents import Ruby
from yomiwake.errors import InputError
from yomiwake.furigana.headwords import Finder, stem
from yomiwake.text.fit import fits
from yomiwake.text.kana import is_kana, to_hiragana
from yomiwake.text.tables import read_table

_COLUMNS = {"word": ("surface", "単語", "表記"), "correction": ("訂正", "修正"), "readings": ("reading", "読み")}
_LONGEST_WORD = 255
_log = logging.getLogger(__name__)


class Corrections:
    """A verb or an adjective is given in its dictionary form, and corrected in every form."""

    def __init__(self, readings: Mapping[str, str]) -> None:
        self.readings = {word: _checked(word, reading) for word, reading in readings.items()}
        self._finder = Finder(self.readings)

    @classmethod
    def read(cls, *paths: str | Path, encoding: str = "utf-8") -> Self:
        """From the tables that ``yomiwake proof`` wrote. Where two correct one word, the later wins."""
        readings: dict[str, str] = {}
        for path in paths:
            readings |= _read(path, encoding)
        return cls(readings)

    def rubies(self, analysis: Analysis) -> Iterator[Ruby]:
        for word, found in self._finder.find(analysis):
            reading, base = self.readings[word], stem(word)
            yield Ruby(found[0].start, found[0].start + len(base), reading[: len(reading) - len(word) + len(base)])


def _read(path: str | Path, encoding: str) -> dict[str, str]:
    readings: dict[str, str] = {}
    for row in read_table(
        path, _COLUMNS, required=["word"], encoding=encoding, encoding_option="--dictionary-encoding"
    ):
        word, overwritten = row.cells["word"].removeprefix("'"), row.cells.get("readings", "")
        # Our readings always come with their counts, so bare kana in their place are the editor's too.
        if reading := row.cells.get("correction") or (overwritten if is_kana(_tidy(overwritten)) else ""):
            try:
                reading = _checked(word, reading)
            except InputError as error:
                raise InputError(f"{path}, {row.place}: {error}") from None
            if readings.setdefault(word, reading) != reading:
                raise InputError(f"{path}, {row.place}: {word} is already corrected to {readings[word]}; keep one")
    if not readings:
        _log.warning("%s corrects nothing: write the right readings in its column 'correction'", path)
    return readings


def _tidy(reading: str) -> str:
    return to_hiragana("".join(unicodedata.normalize("NFKC", reading).split()))


def _checked(word: str, written: str) -> str:
    reading, base = _tidy(written), stem(word)
    if not base or len(word) > _LONGEST_WORD:
        raise InputError(f"the reading {written} needs a word of up to {_LONGEST_WORD} characters, not all hiragana")
    if not is_kana(reading):
        raise InputError(f"the correction '{written}' of {word} is not in kana")
    if not fits(word, reading) or not reading[1:].endswith(word[len(base) :]):
        raise InputError(
            f"{written} does not keep the kana of {word}. Give the reading of the whole word; "
            "or if it is another word, add a row with the form that the text has"
        )
    return reading
