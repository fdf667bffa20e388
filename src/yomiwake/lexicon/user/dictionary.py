"""The user's own words, and where they occur in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from yomiwake.errors import InputError
from yomiwake.lexicon.conjugation import ENDINGS, stem_of
from yomiwake.lexicon.user.word import UserWord, parse_word
from yomiwake.text.tables import read_table

COLUMNS = {
    "surface": ("word", "term", "表層形", "表層", "表記", "単語", "語句", "用語", "見出し", "見出し語"),
    "reading": ("yomi", "kana", "読み", "よみ", "ヨミ", "読み方", "読み仮名", "よみがな", "ふりがな", "フリガナ"),
    "lemma": ("base form", "原形", "基本形"),
    "canonical": ("canonical form", "代表表記"),
    "pos": ("part of speech", "品詞"),
    "subpos": ("品詞細分類", "細分類"),
    "conj_type": ("conjugation type", "活用型"),
    "conj_form": ("conjugation form", "活用形"),
    "semantics": ("意味情報",),
}
"""The columns, in the order of a file without a header, each with its other names."""


class Match(NamedTuple):
    start: int
    end: int
    word: UserWord
    form: str | None
    """The conjugation form that the text has here, if the word inflects."""


class UserDictionary:
    """Words that win over the model's own wherever they match whole words. It does not change once it is made."""

    def __init__(self, words: Iterable[UserWord] = ()) -> None:
        self._by_stem: dict[str, list[UserWord]] = {}
        self._size = 0
        for word in words:
            self._size += 1
            for each in (word, *_potential(word)):
                stem = stem_of(each.surface, each.conj_type or "") if each.inflects else None
                self._by_stem.setdefault(stem or each.surface, []).append(each)
        self._lengths: dict[str, set[int]] = {}
        for stem in self._by_stem:
            self._lengths.setdefault(stem[0], set()).add(len(stem))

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
        return self._size

    def has_stem(self, text: str) -> bool:
        return text in self._by_stem

    def find(self, text: str) -> Iterator[Match]:
        """Every occurrence of every form, by its start, in a text in the models' spelling."""
        for start, first in enumerate(text):
            for length in self._lengths.get(first, ()):
                end = start + length
                for word in self._by_stem.get(text[start:end], ()) if end <= len(text) else ():
                    if not word.inflects:
                        yield Match(start, end, word, None)
                        continue
                    for form, ending in ENDINGS[word.conj_type or ""].items():
                        if ending is not None and text.startswith(ending, end):
                            yield Match(start, end + len(ending), word, form)


def _read(path: str | Path, encoding: str) -> Iterator[UserWord]:
    option = "--dictionary-encoding (in Python, UserDictionary.read's encoding)"
    required, order = ("surface", "reading"), tuple(COLUMNS)
    for row in read_table(
        path, COLUMNS, required=required, headerless=order, encoding=encoding, encoding_option=option
    ):
        is_comment = row.raw[0].startswith("#") and not row.cells["reading"]  # With a reading, it is a hashtag.
        if not is_comment:
            yield _parse(row.cells, f"{path}, line {row.line}")


def _parse(cells: Mapping[str, str], place: str) -> UserWord:
    try:
        if unknown := cells.keys() - COLUMNS.keys():
            raise InputError(f"unknown column '{min(unknown)}'; choose from {', '.join(COLUMNS)}")
        return parse_word(cells)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _potential(word: UserWord) -> list[UserWord]:
    """ググれる for ググる. JUMAN counts a potential as a verb of its own."""
    if not (word.inflects and re.fullmatch("子音動詞.行", word.conj_type or "")):
        return []
    ending = f"{ENDINGS[word.conj_type or '']['命令形']}る"
    source = word.canonical or f"{word.lemma or word.surface}/{word.reading}"
    surface, reading, semantics = word.surface[:-1] + ending, word.reading[:-1] + ending, f"可能動詞:{source}"
    return [UserWord(surface, reading, None, None, word.pos, word.subpos, "母音動詞", None, semantics)]
