"""JumanDIC's canonical forms, grouped into words, and the other keys under which each word is found."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from yomiwake.ids.packed import PackedMap, pack_map
from yomiwake.ids.variants import Form, filed_under, is_katakana, outline
from yomiwake.lexicon.audit import audited_reading
from yomiwake.lexicon.conjugation import PLAIN
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import NAME_TAGS
from yomiwake.support.cache import Arrays, cached_arrays
from yomiwake.text.kana import has_kanji, to_hiragana, to_narrow
from yomiwake.text.old_kanji import with_usual_kanji
from yomiwake.text.patterns import A_KANJI

_KANJI = re.compile(A_KANJI)
_SPOKEN_LOOSELY = ("副詞", "感動詞")
_SHORT_CAUSATIVES = {"す/す": "せる/せる", "さす/さす": "させる/させる"}


class Index(NamedTuple):
    """Each mapping gives an id."""

    by_canonical: PackedMap
    """Every canonical form of JumanDIC, as published."""
    by_form: PackedMap
    """The same with readings in hiragana, and the forms under which SudachiDict files those words."""
    by_spelling: PackedMap
    """The other spellings that JumanDIC lists for exactly one word, with their readings."""
    by_outline: PackedMap


class _Word(NamedTuple):
    canonical: str
    form: Form
    filed: Form | None
    pos: str
    acquired: bool
    """Whether JumanDIC took it from text, unchecked."""
    cost: int
    """MeCab's cost, which is lower for a commoner word."""

    @classmethod
    def of(cls, entry: Entry, cost: int) -> "_Word":
        canonical = entry.canonical or ""
        spelling, _, reading = canonical.rpartition("/")
        form = Form(to_narrow(spelling), audited_reading(to_narrow(spelling), to_hiragana(to_narrow(reading))))
        inflects = entry.conj_type is not None
        filed = filed_under(form, inflects=inflects, name=entry.subpos in NAME_TAGS)
        return cls(canonical, form, filed, entry.pos, entry.semantics.startswith("自動獲得"), cost)

    @property
    def id(self) -> str:
        """The canonical form as published, unless its reading is a scrap."""
        spelling, _, reading = self.canonical.rpartition("/")
        is_sound = to_hiragana(to_narrow(reading)) == self.form.reading or has_kanji(self.form.reading)
        return self.canonical if is_sound else f"{spelling}/{self.form.reading}"


@cache
def index() -> Index:
    arrays = cached_arrays("word-ids", _compile)
    return Index(*(PackedMap(arrays, name) for name in Index._fields))


def _compile() -> Arrays:
    words = sorted(_words(), key=_preference)
    ids = _group(words)
    by_form, by_outline = dict[str, str](), dict[str, str]()
    for word in words:
        by_form.setdefault(str(word.form), ids[word.canonical])
        by_outline.setdefault(outline(word.form), ids[word.canonical])
    for word in words:
        by_form.setdefault(str(word.filed or word.form), ids[word.canonical])
    mappings = zip(Index._fields, (ids, by_form, _other_spellings(ids), by_outline), strict=True)
    return {key: array for name, mapping in mappings for key, array in pack_map(mapping, name).items()}


def _group(words: list[_Word]) -> dict[str, str]:
    """The id of each canonical form: that of the first word that it is one with."""
    ids: dict[str, str] = {}
    earlier: dict[tuple[str, str], list[_Word]] = defaultdict(list)
    for word in words:
        groups = [earlier[word.pos, key] for key in (outline(word.form), str(word.filed or word.form))]
        same = next((other for group in groups for other in group if _are_one(word, other)), None)
        ids[word.canonical] = ids[same.canonical] if same else word.id
        for group in groups:
            group.append(word)
    return ids | _SHORT_CAUSATIVES


def _other_spellings(ids: dict[str, str]) -> dict[str, str]:
    columns = jumandic_table().columns()
    is_plain = columns.tags.map(lambda tags: tags.endswith(("*", f",{PLAIN}")), bool)
    columns = columns.select(np.flatnonzero(is_plain & columns.canonical.map(bool, bool)))
    surfaces, readings, canonicals = (
        [column.values[at] for at in column.ids.tolist()]
        for column in (columns.surface, columns.reading, columns.canonical)
    )
    found: dict[str, set[str]] = defaultdict(set)
    for surface, reading, canonical in zip(surfaces, readings, canonicals, strict=True):
        found[f"{surface}/{reading}"].add(ids[canonical])
    return {form: each.pop() for form, each in found.items() if len(each) == 1}


def _words() -> Iterator[_Word]:
    """Each canonical form, by its commonest entry."""
    table = jumandic_table()
    canonicals = table.columns().canonical
    by_cost = table.costs.argsort(kind="stable")
    for number, place in zip(*np.unique(canonicals.ids[by_cost], return_index=True), strict=True):
        if canonicals.values[number]:
            row = int(by_cost[place])
            yield _Word.of(table[row], int(table.costs[row]))


def _preference(word: _Word) -> tuple[bool, bool, int, str]:
    """The first spelling in this order names its word: a checked one, one that is not drawn out, the commonest."""
    is_drawn_out = word.pos in _SPOKEN_LOOSELY and ("ー" in word.form.spelling or word.form.spelling.endswith("っ"))
    return word.acquired, is_drawn_out, word.cost, word.canonical


def _are_one(word: _Word, other: _Word) -> bool:
    """SudachiDict also files together words that JUMAN tells apart by their kanji, such as 取る and 採る."""
    if word.filed is None or other.filed is None:
        return outline(word.form) == outline(other.form)
    if word.filed != other.filed:
        return not is_katakana(word.form.spelling) and outline(word.form) == outline(other.form)
    if word.pos in _SPOKEN_LOOSELY or (is_katakana(word.form.spelling) and is_katakana(other.form.spelling)):
        return True
    fewer, more = sorted((set(_KANJI.findall(with_usual_kanji(each.form.spelling))) for each in (word, other)), key=len)
    return word.form.reading == other.form.reading and fewer <= more and bool(fewer or word.pos != "接尾辞")
