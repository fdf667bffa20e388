"""Sentences in which only some words are labelled: この{辛い|からい}カレー, or {こうえん|こうえん|公園}で遊ぶ."""

import re
from itertools import pairwise
from pathlib import Path

from yomiwake.annotation import Sentence, Word
from yomiwake.arrays import code_points, offsets_of
from yomiwake.engines.compact.witnesses import ask_mecab
from yomiwake.errors import InputError
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import is_kana, to_hiragana, to_narrow

UNTAGGED = ""
"""The part of speech of every word here. Words that are not marked have no reading either."""

_MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)(?:\|([^{}|]+))?\}")


def read_marked(folder: Path) -> list[Sentence]:
    if not folder.is_dir():
        raise InputError(f"there is no folder of marked sentences at {folder}")
    sentences = []
    for path in sorted(folder.glob("*.txt")):
        try:
            lines = path.read_text(encoding="utf-8-sig").split("\n")
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not UTF-8: {error}") from error
        for number, line in enumerate(lines, 1):
            if line.strip():
                name = f"{path.name}:{number}"
                sentences.append(Sentence("marked", "train", name, name, _words(to_narrow(line.strip()), name)))
    return sentences


def _words(line: str, place: str) -> tuple[Word, ...]:
    """The marked words, with MeCab's words between them to give the decoder a history."""
    text = _MARK.sub(r"\1", line)
    if "{" in text or "}" in text:
        raise InputError(f"{place}: a mark should be {{surface|reading}} or {{surface|reading|lemma}}")
    bounds = set(ask_mecab(code_points(text), offsets_of([len(text)])).bounds.tolist())
    marked = {}
    for mark in _MARK.finditer(line):
        surface, reading, spelling = mark.groups()
        if not is_kana(reading):
            raise InputError(f"{place}: the reading of {surface} is not in kana")
        start = len(_MARK.sub(r"\1", line[: mark.start()]))
        bounds = bounds - set(range(start, start + len(surface))) | {start, start + len(surface)}
        canonicals = _canonicals(surface, spelling) if spelling else ()
        if canonicals or not spelling:
            readings = (to_hiragana(reading),)
            marked[start] = Word(surface, readings, "", canonicals, UNTAGGED, None, None, None, bool(spelling))
    return tuple(
        marked.get(start) or Word(text[start:end], (), "", (), UNTAGGED, None, None, None)
        for start, end in pairwise(sorted(bounds))
    )


def _canonicals(surface: str, spelling: str) -> tuple[str, ...]:
    table = jumandic_table()
    meant = {entry.canonical for entry in table.lookup(spelling) + table.lookup(f"{spelling}だ")}
    return tuple(sorted({e.canonical for e in table.lookup(surface) if e.canonical and e.canonical in meant}))
