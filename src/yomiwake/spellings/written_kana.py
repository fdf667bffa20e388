"""The reading of a respelled word keeps the kana that were written: 思ふ reads おもふ, and 長ーい reads ながーい."""

import re

from yomiwake.spellings.rows import E_ROW, in_row
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

_LONG_MARKS = "〱〲〳〴"
_OTHER_KANA = "(.+?)"
"""In a pattern for the reading, what a run of kanji reads."""


def as_written(reading: str, cells: list[str], written: str) -> str | None:
    """``cells`` has the usual spelling of each written character. ``None`` if the reading does not fit them."""
    pattern, template = [], []
    for usual, said in _stretches(cells, written):
        if is_kana(said):
            pattern.append(f".{{{len(said)}}}" if has_kanji(usual) else re.escape(to_hiragana(usual)))
            template.append(to_hiragana(said))
            continue
        if template[-1:] != ["{}"]:
            pattern.append(_OTHER_KANA)
            template.append("{}")
        if is_kana(said[1:]):  # The marks that draw out a kanji.
            template.append(to_hiragana(said[1:]))
    if not (match := re.fullmatch("".join(pattern), reading)):
        return None
    sounds = list(match.groups())
    if pattern[-2:] == [_OTHER_KANA, "い"] and template[-1][0] in "えぇ":  # 高え reads たけえ.
        sounds[-1] = sounds[-1][:-1] + (in_row(sounds[-1][-1], E_ROW).replace("ゑ", "") or "え")
    return "".join(template).format(*sounds)


def _stretches(cells: list[str], written: str) -> list[tuple[str, str]]:
    """The usual and the written spelling of each character, with the dropped characters that follow it."""
    stretches: list[tuple[str, str]] = []
    for cell, character in zip(cells, written, strict=True):
        if cell:
            stretches.append((cell, character))
        else:
            stretches[-1] = stretches[-1][0], stretches[-1][1] + character
    return [
        stretch
        for usual, said in stretches
        for stretch in (zip(usual, usual, strict=True) if said[0] in _LONG_MARKS else [(usual, said)])
    ]
