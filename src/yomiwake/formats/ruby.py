"""HTML with each reading over its kanji alone: 走[はし]り去[さ]る."""

import re
from html import escape

from yomiwake.analysis import Analysis
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.spelling import usual_spelling

_KANA_RUN = re.compile("([ぁ-ゔ\u3099\u309aァ-ヴー\uff66-\uff9f]+)")  # Without the ヶ of 一ヶ月, which is read か.


def render(analysis: Analysis) -> str:
    return (
        "".join(
            f"<ruby>{escape(base)}<rt>{escape(reading)}</rt></ruby>" if reading else escape(base)
            for word in analysis.morphemes
            for base, reading in align(word.surface, word.reading)
        )
        + "\n"
    )


def align(surface: str, reading: str) -> list[tuple[str, str | None]]:
    """Split a word into runs of kanji, each with its reading, and runs of kana, with ``None``."""
    if not has_kanji(surface) or has_kanji(reading) or not reading.strip():
        return [(surface, None)]
    runs = _KANA_RUN.split(surface)  # Other characters and kana by turns. The first and the last may be empty.
    said, head, tail = to_hiragana(reading), "", ""
    if not runs[0] and said.startswith(sound := _sound(runs[1])) and said != sound:
        head, runs, said = runs[1], runs[2:], said.removeprefix(sound)
    if not runs[-1] and said.endswith(sound := _sound(runs[-2])) and said != sound:
        tail, runs, said = runs[-2], runs[:-2], said.removesuffix(sound)
    sounds = [_sound(run) for run in runs[1::2]]
    forward = _between(said, sounds)
    backward = [part[::-1] for part in _between(said[::-1], [sound[::-1] for sound in sounds[::-1]])[::-1]]
    body: list[tuple[str, str | None]]
    if forward and forward == backward and all(runs):
        body = [(run, None if place % 2 else forward[place // 2]) for place, run in enumerate(runs)]
    else:  # The kana are not in the reading (霞ケ関), or could be in two places (物の怪).
        body = [("".join(runs), said)]
    parts = [(head, None), *body, (tail, None)]
    return [(base, said if said and any(map(is_kana, said)) else None) for base, said in parts if base]


def _sound(kana: str) -> str:
    return to_hiragana(usual_spelling(kana))


def _between(reading: str, sounds: list[str]) -> list[str]:
    """What lies around the earliest occurrences of the sounds, none of it empty; or nothing if that cannot be."""
    parts, start = [], 0
    for sound in sounds:
        at = reading.find(sound, start + 1, -1)
        if at < 0:
            return []
        parts.append(reading[start:at])
        start = at + len(sound)
    return [*parts, reading[start:]]
