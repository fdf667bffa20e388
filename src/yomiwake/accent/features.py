"""What the model sees of each unit and of each mora. Every feature is one of a few values, written as text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from yomiwake.accent.entries import Entry
from yomiwake.accent.units import Unit
from yomiwake.speech.morae import LONG

Row = tuple[str | int, ...]

WORD_FEATURES = 3
"""So many of a unit's first features name the word itself."""
_FAR = 4
"""Distances in morae count up to this."""
_LONGEST = 12
_NOT_KNOWN = "?"
_SCRIPTS = re.compile("(?P<hiragana>[ぁ-ゖー]+)|(?P<katakana>[ァ-ヺー]+)|(?P<okurigana>.+[ぁ-ゖ])|(?P<kanji>.+)")
_WEAK_MORAE = (LONG, "ン", "ッ", "イ", "end")
"""A fall that is due after one of these often comes a mora earlier. The end of the unit is told too."""


class Features(NamedTuple):
    """Of one sentence."""

    units: list[Row]
    morae: list[Row]
    lengths: list[int]
    """The morae of each unit."""


def describe(units: Sequence[Unit]) -> Features:
    phrase_lengths = defaultdict[int, int](int)
    for unit in units:
        phrase_lengths[unit.ruled.phrase] += len(unit.morae) * unit.rules_hold
    unit_rows, mora_rows = [], []
    mark_before = "start"
    for piece, morae, spelling, ruled, in_entry, in_piece, rules_hold, mark in units:
        word = piece.said.word
        before = ruled.morae_before + in_entry
        # Where the rules let the pitch fall, counted from the start of the unit.
        fall = (ruled.phrase_accent - before if ruled.phrase_accent else "flat") if rules_hold else _NOT_KNOWN
        unit_rows.append(
            _of_entry(ruled.entry, spelling, in_entry, len(morae))
            + _of_rules(ruled.entry.tags[0], before, fall, len(morae), phrase_lengths[ruled.phrase])
            + _of_word(word.pos, word.subpos, word.conj_form, in_piece == 0, piece.follows_sign)
            + (mark_before, mark)
        )
        mora_rows += _of_morae(morae, ruled.entry.accent, in_entry, fall)
        mark_before = mark
    return Features(unit_rows, mora_rows, [len(unit.morae) for unit in units])


@lru_cache(maxsize=32768)
def _of_entry(entry: Entry, spelling: str, in_entry: int, length: int) -> Row:
    pos, script = entry.tags[0], _SCRIPTS.fullmatch(spelling)
    shape = {None: _NOT_KNOWN, 1: "first", len(entry.morae): "last", 0: "flat"}.get(entry.accent, "middle")
    return (
        f"{entry.lemma} {pos}",
        f"{spelling} {entry.tags[1]}",
        spelling[-1],
        pos,
        " ".join(entry.tags[:2]),
        " ".join(entry.tags),
        entry.conj_type,
        entry.conj_form,
        entry.chain_rule,
        shape,
        f"{pos} {shape}",
        f"{entry.accent} of {len(entry.morae)}",
        min(length, _LONGEST),
        f"{script and script.lastgroup} {min(len(spelling), _FAR)}",
        f"{in_entry == 0} {in_entry + length == len(entry.morae)}",
    )


@lru_cache(maxsize=16384)
def _of_rules(pos: str, before: int, fall: int | str, length: int, phrase_length: int) -> Row:
    """``before`` counts the morae of the rules' phrase that come before the unit."""
    if fall == _NOT_KNOWN:
        return (_NOT_KNOWN,) * 6
    when = fall if isinstance(fall, str) else "earlier" if fall <= 0 else "here" if fall <= length else "later"
    starts, ends = before == 0, before + length == phrase_length
    return (
        int(starts),
        when,
        f"{starts} {ends} {when}",
        f"{starts} {pos}",
        min(before, _LONGEST),
        min(phrase_length - before, _LONGEST),
    )


@lru_cache(maxsize=4096)
def _of_word(pos: str, subpos: str | None, conj_form: str | None, starts: bool, follows_sign: bool) -> Row:
    return f"{starts} {pos}", f"{starts} {pos} {subpos}", f"{starts} {conj_form}", int(starts and follows_sign)


@lru_cache(maxsize=32768)
def _of_morae(morae: tuple[str, ...], listed: int | None, in_entry: int, fall: int | str) -> list[Row]:
    rows = []
    for place, (mora, following) in enumerate(zip(morae, (*morae[1:], "end"), strict=True), 1):
        to_listed = listed - in_entry - place if listed else str(listed)
        to_fall = fall if isinstance(fall, str) else fall - place
        rows.append(
            (
                mora,
                following if following in _WEAK_MORAE else "other",
                *_of_place(place, len(morae), to_listed, to_fall),
            )
        )
    return rows


@lru_cache(maxsize=16384)
def _of_place(place: int, length: int, to_listed: int | str, to_fall: int | str) -> Row:
    return (
        min(place, _FAR),
        min(length - place, _FAR),
        f"{place} of {length}",
        _distance(to_listed),
        _distance(to_fall),
        f"{to_listed == 0} {to_fall == 0} {to_fall == _NOT_KNOWN}",
    )


def _distance(morae: int | str) -> int | str:
    return morae if isinstance(morae, str) else max(-_FAR, min(morae, _FAR))
