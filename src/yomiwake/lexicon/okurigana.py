"""JumanDIC's verbs and adjectives with one kana of okurigana fewer or more: 置た for 置いた, and 任かせる for 任せる.

Okurigana were not fixed until 1959, and older prose is full of such spellings.
"""

import re
from functools import cache

import numpy as np

from yomiwake.lexicon.columns import split_tags, to_columns
from yomiwake.lexicon.conjugation import USUAL_FORMS
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import Table, jumandic_table, pack
from yomiwake.support.cache import Arrays, cached_arrays
from yomiwake.text.kana import KANJI

SHORTER, LONGER = "送り仮名省略", "送り仮名付加"
"""The last item of the semantics of these entries."""

_ONE_KANJI_AND_KANA = re.compile(f"[{KANJI}][ぁ-ゖ]+")
_NEVER_ALONE = ("で", "だ")
"""After a kanji these are the copula: 大学で does not end in 学んで."""
_NEVER_ADDED = "ぁぃぅぇぉゃゅょっんはがのにをもとで"
"""No syllable, or a particle."""


@cache
def okurigana_table() -> Table:
    return Table(cached_arrays("okurigana", _compile))


def other_spellings(surface: str, reading: str) -> dict[str, str]:
    """The shorter and the longer spelling of an inflected word, as far as it has them, each with its mark."""
    kanji, kana = surface[0], surface[1:]
    if not _ONE_KANJI_AND_KANA.fullmatch(surface) or not reading.endswith(kana):
        return {}
    spellings, under_the_kanji = {}, reading.removesuffix(kana)
    if kana[1:] and kana[1:] not in _NEVER_ALONE:
        spellings[kanji + kana[1:]] = SHORTER
    if len(under_the_kanji) > 1 and under_the_kanji[-1] not in _NEVER_ADDED:
        spellings[kanji + under_the_kanji[-1] + kana] = LONGER
    return spellings


def _compile() -> Arrays:
    jumandic = jumandic_table()
    columns = jumandic.columns()
    wanted = columns.tags.map(_is_usual_inflection, bool) & columns.semantics.map(_is_a_word_of_its_own, bool)
    wanted &= columns.surface.map(lambda surface: _ONE_KANJI_AND_KANA.fullmatch(surface) is not None, bool)
    listed = [jumandic[row] for row in np.flatnonzero(wanted).tolist()]
    known = {(entry.surface, entry.reading) for entry in listed}
    entries = [
        entry._replace(surface=spelling, semantics=f"{entry.semantics} {mark}".strip())
        for entry in filter(_has_okurigana, listed)
        for spelling, mark in other_spellings(entry.surface, entry.reading).items()
        if (spelling, entry.reading) not in known
    ]
    return pack(to_columns(entries), np.zeros(len(entries), np.uint16), np.zeros(len(entries), np.int16))


def _is_usual_inflection(tags: str) -> bool:
    pos, _, _, conj_form = split_tags(tags)
    return pos in ("動詞", "形容詞") and conj_form in USUAL_FORMS


def _is_a_word_of_its_own(semantics: str) -> bool:
    """書た is 書いた, and never the potential 書けた."""
    return "可能動詞" not in semantics and "自動獲得" not in semantics


def _has_okurigana(entry: Entry) -> bool:
    """The kana of 楽だ are all the copula, and those of 申しつける stand for a kanji."""
    kana, usual = entry.lemma[1:], (entry.canonical or "").partition("/")[0]
    return kana == usual[1:] and kana not in ("だ", "する", "ずる")
