"""The user's own words, and where they occur in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from yomiwake.errors import InputError
from yomiwake.lexicon.conjugation import ENDINGS, stem_of
from yomiwake.lexicon.user.accent import with_accent
from yomiwake.lexicon.user.header import COLUMNS, VAGUE_NAMES, is_heading
from yomiwake.lexicon.user.irregular import reading_of
from yomiwake.lexicon.user.word import UserWord, is_reading, parse_word
from yomiwake.text.tables import read_table


class Match(NamedTuple):
    start: int
    end: int
    word: UserWord
    form: str | None
    """The conjugation form that the text has here, if the word inflects."""


class UserDictionary:
    """Words that win over the model's own where they are whole and suit the context. It never changes once made."""

    def __init__(self, words: Iterable[UserWord] = ()) -> None:
        self.words = tuple(words)
        self._by_start: dict[str, list[tuple[UserWord, int]]] = {}
        """Each word with the length of its stem, under what its forms start with, in lower case."""
        for word in dict.fromkeys(self.words):
            for each in (word, *_potential(word)):
                stem = (stem_of(each.surface, each.conj_type or "") or "") if each.inflects else each.surface
                for key in [_lower(stem)] if stem else _first_characters(each):
                    self._by_start.setdefault(key, []).append((each, len(stem)))
        self._lengths: dict[str, set[int]] = {}
        for key in self._by_start:
            self._lengths.setdefault(key[0], set()).add(len(key))

    @classmethod
    def read(cls, *paths: str | Path, encoding: str = "utf-8") -> Self:
        """Read CSV or TSV files. Of two rows that fit a place equally well, the earlier wins."""
        return cls(word for path in paths for word in _read(path, encoding))

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, str | None]]) -> Self:
        """Take rows such as ``{"surface": "推し活", "reading": "おしかつ"}``."""
        cleaned = ({name: (cell or "").strip() for name, cell in row.items()} for row in rows)
        return cls(_parse(cells, f"row {number}") for number, cells in enumerate(cleaned, 1))

    def __len__(self) -> int:
        return len(self.words)

    def has_stem(self, text: str) -> bool:
        return _lower(text) in self._by_start

    def find(self, text: str) -> Iterator[Match]:
        """Every occurrence of every form in any letter case, by its start, in a text in the models' spelling."""
        text = _lower(text)
        for start, first in enumerate(text):
            for length in self._lengths.get(first, ()):
                key = text[start : start + length]
                for word, stem_length in self._by_start.get(key, ()) if len(key) == length else ():
                    end = start + stem_length
                    if not word.inflects:
                        yield Match(start, end, word, None)
                        continue
                    for form, ending in ENDINGS[word.conj_type or ""].items():
                        if ending is not None and (ending or stem_length) and text.startswith(ending, end):
                            yield Match(start, end + len(ending), word, form)


def _lower(text: str) -> str:
    """It keeps the offsets: İ is the one letter whose lower case is two characters."""
    return text.replace("İ", "I").lower()


def _first_characters(word: UserWord) -> set[str]:
    return {ending[0] for ending in ENDINGS[word.conj_type or ""].values() if ending}


def _read(path: str | Path, encoding: str) -> Iterator[UserWord]:
    rows = read_table(
        path,
        COLUMNS,
        required=("surface", "reading"),
        headerless=tuple(COLUMNS),
        vague_names=VAGUE_NAMES,
        is_row=lambda cells: is_reading(cells["reading"]),
        encoding=encoding,
        encoding_option="--dictionary-encoding (in Python, UserDictionary.read's encoding)",
    )
    sheets_begun = set()
    for row in rows:
        surface, reading = row.cells["surface"], row.cells["reading"]
        if not reading and (row.raw[0].startswith("#") or surface.startswith("#")):  # With a reading, it is a hashtag.
            continue
        if not row.under_header and row.sheet not in sheets_begun and is_heading(surface, reading):
            raise InputError(
                f"{path}, {row.place}: {surface[:40]},{reading} looks like a header with unknown names. Name the "
                "columns surface and reading, or if it is an entry, put that header above it"
            )
        sheets_begun.add(row.sheet)
        yield _parse(row.cells, f"{path}, {row.place}")


def _parse(cells: Mapping[str, str], place: str) -> UserWord:
    try:
        if unknown := cells.keys() - COLUMNS.keys():
            raise InputError(f"unknown column '{min(unknown)}'; choose from {', '.join(COLUMNS)}")
        return with_accent(parse_word(cells), cells.get("accent", ""), place)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _potential(word: UserWord) -> list[UserWord]:
    """ググれる for ググる. JUMAN counts a potential as a verb of its own."""
    if not (word.inflects and re.fullmatch("子音動詞.行", word.conj_type or "")):
        return []
    ending = f"{ENDINGS[word.conj_type or '']['命令形']}る"
    source = word.canonical or f"{word.lemma or word.surface}/{word.reading}"
    surface, reading, semantics = word.surface[:-1] + ending, f"{reading_of(word, '命令形')}る", f"可能動詞:{source}"
    return [UserWord(surface, reading, None, None, word.pos, word.subpos, "母音動詞", None, semantics)]
