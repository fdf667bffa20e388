"""The words and readings of SudachiDict that JumanDIC lacks, as entries with JUMAN's tags.

Only Sudachi's shortest units are taken: JUMAN splits nearly all of its compounds too.
"""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
import sudachipy

from yomiwake.lexicon.columns import split_tags, to_columns
from yomiwake.lexicon.conjugation import STEM, USUAL_FORMS, inflect
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.sudachi import sudachi_dictionary
from yomiwake.lexicon.table import Table, jumandic_table, pack
from yomiwake.support.cache import Arrays, cached_arrays
from yomiwake.text.fit import unvoiced
from yomiwake.text.kana import KANJI, has_kanji, to_hiragana

SOURCE_MARK = "SudachiDict"
"""The first item of the semantics of these entries."""

_JAPANESE_WORD = re.compile(f"[{KANJI}ぁ-ゖァ-ヺー]{{1,12}}")
_KANA_READING = re.compile("[ぁ-ゖー]+")
_SHORTEST_IN_HIRAGANA = 4
"""Shorter ones match by chance all over a text."""

_UNINFLECTED: dict[tuple[str, ...], list[tuple[str, str | None]]] = {
    ("名詞", "普通名詞", "サ変可能"): [("名詞", "サ変名詞")],
    ("名詞", "普通名詞", "サ変形状詞可能"): [("名詞", "サ変名詞")],
    ("名詞", "普通名詞", "副詞可能"): [("名詞", "時相名詞")],
    ("名詞", "普通名詞"): [("名詞", "普通名詞")],
    ("名詞", "固有名詞", "人名"): [("名詞", "人名")],
    ("名詞", "固有名詞", "地名"): [("名詞", "地名")],
    ("名詞", "固有名詞"): [("名詞", "固有名詞"), ("名詞", "組織名")],
    ("代名詞",): [("名詞", "普通名詞")],
    ("形状詞", "タリ"): [("副詞", None)],
    **{(pos,): [(pos, None)] for pos in ("副詞", "感動詞", "連体詞", "接続詞")},
}
"""By the longest start of Sudachi's tags that is here."""
_VERB_TYPES = {f"五段-{row}行": f"子音動詞{row}行" for row in "カガサタナバマラ"} | {"五段-ワア行": "子音動詞ワ行"}
_I_ROW = "いきぎしじちぢにひびぴみり"


@cache
def sudachi_table() -> Table:
    """The first call on a machine compiles it into the cache, in a few seconds."""
    return Table(cached_arrays("sudachi-words", _compile))


def _compile() -> Arrays:
    jumandic = jumandic_table().columns()
    jumandic = jumandic.select(np.flatnonzero(~jumandic.tags.map(_is_the_stem_of_a_verb, bool)))
    surfaces, readings = jumandic.surface.values, list(map(unvoiced, jumandic.reading.values))
    pairs = zip(jumandic.surface.ids.tolist(), jumandic.reading.ids.tolist(), strict=True)
    known = {f"{surfaces[surface]} {readings[reading]}" for surface, reading in pairs}
    del jumandic, surfaces, readings
    entries = (entry for word in sudachi_dictionary().entries() for entry in _entries(word, known))
    columns = to_columns(list(dict.fromkeys(entries)))
    count = len(columns.surface.ids)
    return pack(columns, np.zeros(count, np.uint16), np.zeros(count, np.int16))


def _is_the_stem_of_a_verb(tags: str) -> bool:
    """That of 命ずる does not stand in for the noun 命, read めい."""
    pos, _, _, conj_form = split_tags(tags)
    return pos == "動詞" and conj_form == STEM


def _entries(word: sudachipy.Morpheme, known: set[str]) -> Iterator[Entry]:
    """``known`` has JumanDIC's surfaces and readings. A voiced form of one, as in 株式会社, is no new word."""
    tags = word.part_of_speech()
    if tags[5] not in ("*", "終止形-一般") or not _JAPANESE_WORD.fullmatch(surface := word.surface()):
        return
    reading, is_name = to_hiragana(word.reading_form()), tags[1] == "固有名詞"
    if f"{surface} {unvoiced(reading)}" in known or not _KANA_READING.fullmatch(reading):
        return
    if len(surface) == 1 and (is_name or not has_kanji(surface)):  # A lone kanji has dozens of readings as a name.
        return
    if surface == reading and (is_name or len(surface) < _SHORTEST_IN_HIRAGANA):
        return
    if len(word.split(sudachipy.SplitMode.A, add_single=False)) > 1:
        return
    semantics = f"{SOURCE_MARK} 人名:{tags[3]}" if tags[2] == "人名" and tags[3] != "一般" else SOURCE_MARK
    for pos, subpos in _uninflected_tags(tags):
        yield Entry(surface, reading, surface, None, pos, subpos, None, None, semantics)
    if tags[:2] == ("形状詞", "一般"):
        yield from _inflections(f"{surface}だ", f"{reading}だ", "形容詞", "ナ形容詞")
    elif has_kanji(surface) and (conj_type := _conjugation_type(tags, reading)) and word.dictionary_form() == surface:
        yield from _inflections(surface, reading, tags[0], conj_type)


@cache
def _uninflected_tags(tags: tuple[str, ...]) -> list[tuple[str, str | None]]:
    return next((_UNINFLECTED[tags[:length]] for length in (3, 2, 1) if tags[:length] in _UNINFLECTED), [])


def _conjugation_type(tags: tuple[str, ...], reading: str) -> str | None:
    pos, sudachi_type = tags[0], tags[4]
    if pos == "形容詞" and sudachi_type == "形容詞":
        return "イ形容詞イ段" if reading[-2:-1] in _I_ROW else "イ形容詞アウオ段"
    if pos != "動詞":
        return None
    if sudachi_type.startswith(("上一段", "下一段")):
        return "母音動詞"
    if sudachi_type == "サ行変格":
        return "ザ変動詞" if reading.endswith("ずる") else "サ変動詞"
    return "子音動詞カ行促音便形" if reading.endswith(("いく", "ゆく")) else _VERB_TYPES.get(sudachi_type)


def _inflections(lemma: str, reading: str, pos: str, conj_type: str) -> Iterator[Entry]:
    readings = inflect(reading, conj_type)
    for form, surface in inflect(lemma, conj_type).items():
        if form in readings and (form in USUAL_FORMS or (form == STEM and pos == "形容詞")):
            yield Entry(surface, readings[form], lemma, None, pos, None, conj_type, form, SOURCE_MARK)
