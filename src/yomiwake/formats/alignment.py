"""Which part of a word's reading belongs over which of its kanji: 走[はし]り去[さ]る."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from yomiwake.formats.long_marks import LONG_MARK
from yomiwake.lexicon.word_readings import can_be_read
from yomiwake.text.fit import voiced
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.spelling import usual_spelling

Part = tuple[str, str | None]
"""A stretch of a word, and the reading to set over it, if any."""

# Without the ヶ of 一ヶ月, which is read か.
_KANA_RUN = re.compile("([ぁ-ゔゝゞ\u3099\u309aァ-ヴーヽヾ〳-〵〜～\uff66-\uff9f]+)")
_PUNCTUATION = re.compile(r"([][()（）［］{}｛｝<>＜＞「」｢｣『』【】〈〉《》〔〕〖〗“”〝〟、。!?！？]+)")
_SAID_ALIKE = str.maketrans("はひふへほゐゑをぢづぁぃぅぇぉっゃゅょゎ", "わいうえおいえおじずあいうえおつやゆよわ")
"""What old kana and casual writing spell otherwise than a reading does. It keeps one character for one."""
_DRAWL = re.compile("[ー〜～]")
_MOST_WAYS = 16
_MOST_RUNS = 200
"""Of kana and kanji by turns. Only a made-up word has more."""


def align(surface: str, reading: str, canonical: str | None = None) -> list[Part]:
    """Split a word into runs of kanji, each with its reading, and runs of kana or punctuation, with ``None``.

    ``canonical`` shows where the stem ends when the word's ending is not spelled as it is read: 行かう for いこう.
    """
    if not has_kanji(surface) or has_kanji(reading) or not reading.strip():
        return [(surface, None)]
    if _PUNCTUATION.search(surface):
        return _around_punctuation(surface, reading)
    said = to_hiragana(reading)
    if (mark := LONG_MARK.search(surface)) and mark.end() == len(surface):  # It needs no reading: 代[かわ]る〴〵.
        once = said[: len(said) // 2]
        if _loosely(said[len(once) :]) in (_loosely(once), _loosely(voiced(once))):
            return [*align(surface[: mark.start()], once), (mark[0], None)]
    runs = _KANA_RUN.split(surface)  # Other characters and kana by turns. The first and the last may be empty.
    parts = (
        _by_kana(runs, said, _as_written)
        or _by_stem(runs, said, canonical)
        or _by_kana(runs, said, _loosely)
        or _by_edges(runs, said)
    )
    return [(base, over if over and any(map(is_kana, over)) else None) for base, over in parts if base]


def _around_punctuation(surface: str, reading: str) -> list[Part]:
    """The dictionary reads （笑） as わらい, but the brackets are not said."""
    stretches = _PUNCTUATION.split(surface)  # Text and punctuation by turns.
    readings = [each for each in _PUNCTUATION.split(reading)[::2] if each]
    if len(readings) != len([each for each in stretches[::2] if each]):
        return [(surface, None)]
    parts: list[Part] = []
    for place, stretch in enumerate(stretches):
        if stretch:
            parts += [(stretch, None)] if place % 2 else align(stretch, readings.pop(0))
    return parts


def _as_written(kana: str) -> str:
    return kana


def _loosely(kana: str) -> str:
    return kana.translate(_SAID_ALIKE)


def _sound(kana: str) -> str:
    return to_hiragana(usual_spelling(kana))


def _by_kana(runs: list[str], said: str, respell: Callable[[str], str]) -> list[Part] | None:
    """Find the word's own kana in the reading, if one way to do so is best. The kanji get what lies between."""
    heard = respell(said)
    sounds = [respell(_sound(run)) for run in runs[1::2]]
    if respell is _loosely and "ー" not in heard:
        sounds = [_DRAWL.sub("", sound) for sound in sounds]
    head = sounds.pop(0) if not runs[0] else ""
    tail = sounds.pop() if not runs[-1] else ""
    start, end = len(head), len(heard) - len(tail)
    if len(runs) > _MOST_RUNS or not (start < end and heard.startswith(head) and heard.endswith(tail)):
        return None
    bases = [run for run in runs[::2] if run]
    ways = [[said[a:b] for a, b in spans] for spans in islice(_spans(heard, sounds, start, end), _MOST_WAYS)]
    if len(ways) > 1:  # かいいぬ could give 飼[か]い犬[いぬ] or 飼[かい]い犬[ぬ].
        listed = [sum(map(can_be_read, bases, way)) for way in ways]
        ways = [way for way, count in zip(ways, listed, strict=True) if count == max(listed)]
    if len(ways) != 1:
        return None
    remaining = iter(ways[0])
    return [(run, None if place % 2 else next(remaining)) for place, run in enumerate(runs) if run]


def _spans(reading: str, sounds: list[str], start: int, end: int) -> Iterator[list[tuple[int, int]]]:
    """Each way to find the sounds in ``reading[start:end]``, as the spans around them, none of which is empty."""
    if not sounds:
        yield [(start, end)]
        return
    at = start
    while (at := reading.find(sounds[0], at + 1, end - 1)) >= 0:
        found = False
        for rest in _spans(reading, sounds[1:], at + len(sounds[0]), end):
            found = True
            yield [(start, at), *rest]
        if not found:  # A later start leaves the other sounds less room still.
            return


def _by_stem(runs: list[str], said: str, canonical: str | None) -> list[Part] | None:
    """Read all but the word's ending as its canonical form does."""
    spelling, _, reading = (canonical or "").partition("/")
    usual_runs = _KANA_RUN.split(spelling)
    if runs[-1] or usual_runs[-1] or not has_kanji(spelling) or len(usual_runs) != len(runs):
        return None
    stem = reading.removesuffix(_sound(usual_runs[-2]))
    if stem == reading or not said.startswith(stem):
        return None
    parts = _by_kana(runs[:-2], stem, _loosely)
    return parts and [*parts, (runs[-2], None)]


def _by_edges(runs: list[str], said: str) -> list[Part]:
    """One reading over the middle, whose kana are not in the reading (霞ケ関) or could be in two places."""
    head = tail = ""
    if not runs[0] and said.startswith(sound := _sound(runs[1])) and said != sound:
        head, runs, said = runs[1], runs[2:], said.removeprefix(sound)
    if not runs[-1] and said.endswith(sound := _sound(runs[-2])) and said != sound:
        tail, runs, said = runs[-2], runs[:-2], said.removesuffix(sound)
    return [(head, None), ("".join(runs), said), (tail, None)]
