"""Lift out of a passage the readings written in its text: 行《い》った, 漢字[かんじ], 東京（とうきょう）."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from yomiwake.furigana.passages import STAND_IN, Edit, Passage
from yomiwake.furigana.rubies import Ruby
from yomiwake.furigana.styles import ANKI_BOUNDS, AOZORA_KANJI, Style
from yomiwake.text.kana import to_hiragana

_LONGEST_BASE = 40
_KANJI = f"{AOZORA_KANJI}{STAND_IN}\ufe00-\ufe0f\U000e0100-\U000e01ef"
_KANA = "ぁ-ゖゝゞァ-ヺヽヾー"
# The reading of a word such as Ｘ線 may keep a letter.
_IN_KANA = f"(?=[^][《》]{{0,{_LONGEST_BASE}}}?[{_KANA}])[{_KANA}0-9A-Za-z・]++"
_IN_HIRAGANA = f"(?=[0-9A-Za-z]{{0,{_LONGEST_BASE}}}+[ぁ-ゖヴ])[ぁ-ゖゝゞヴー0-9A-Za-z・]++"


@cache
def _notations(*, aozora: bool, brackets: bool) -> re.Pattern[str]:
    """Outside Aozora Bunko's text, 《三国志》 is a title. Outside the brackets style, (トヨタ) is an aside."""
    aozora_reading = "[^《》\n]++" if aozora else _IN_KANA
    bracketed_reading = _IN_KANA if brackets else _IN_HIRAGANA
    return re.compile(
        "｜(?P<base>[^｜《》\n]++)《(?P<barred>[^《》\n]++)》"
        f"|(?<=[^\\s、。「『（》])《(?P<aozora>{aozora_reading})》"
        f"|(?<=\\S)\\[(?P<anki>{_IN_KANA})\\]"
        f"|(?<=\\S)[(（](?P<brackets>{bracketed_reading})[)）]"
        r"|(?P<sound>\[sound:[^][]++\])"  # Anki's name of a recording, which a reading would break.
    )


_SIGNS_OF = {
    "aozora": re.compile(f"［＃|\n底本：|[{_KANJI}]《{_IN_KANA}》|｜[^｜《》\n]++《[^《》\n]++》"),
    "anki": re.compile(f"[{_KANJI}]\\[{_IN_KANA}\\]"),
}
# These match the text backwards from a reading.
_SAME_SCRIPT = re.compile(f"[{_KANJI}]+|[ぁ-ゖゝゞ]+|[ァ-ヴヽヾー]+|[^\\W{_KANJI}{_KANA}]+|.", re.DOTALL)
_KANA_AND_KANJI = re.compile(f"(?P<kana>[ぁ-ゖァ-ヴー]*)[{_KANJI}]+")
_BOUNDS = re.escape(ANKI_BOUNDS)
# Hiragana that no space sets off are more likely a forgotten space than part of the base.
_ANKI_BASE = re.compile(f"[^ 、。{_BOUNDS}]+(?= )|[^ 、。ぁ-ゖ{_BOUNDS}]+(?=[{_BOUNDS}]|$)")


class _Written(NamedTuple):
    """A reading as it is written: a mark at ``text[opening:base_start]``, the base, and the reading up to ``end``."""

    opening: int
    base_start: int
    base_end: int
    end: int
    reading: str
    is_ruby: bool
    """Kana in round brackets are taken for a reading, but they may be an aside, and always stay as they are."""


def is_written_in(text: str, style: Literal["aozora", "anki"]) -> bool:
    return _SIGNS_OF[style].search(text) is not None


def lift_readings(passage: Passage, *, own: Style | None, style: Style) -> tuple[Passage, list[Ruby]]:
    """The passage without its written readings, which become ``given``; and those of them to write anew.

    They are written anew when the document has a style of its ``own``, and another ``style`` is asked for.
    """
    written = list(_find(passage.text, _notations(aozora=own == "aozora", brackets=style == "brackets")))
    if not written:
        return passage, []
    lifted, restyled, done = Passage(tags=passage.tags), [], 0
    kept = []  # Where each stretch that is kept starts, in the old text and in the new.
    for opening, base_start, base_end, end, reading, is_ruby in written:
        for start, stop in (done, opening), (base_start, base_end):
            kept.append((start, len(lifted)))
            lifted.add_from(passage, start, stop)
        if base_start < base_end:
            lifted.given.append(Ruby(len(lifted) - (base_end - base_start), len(lifted), reading))
            if is_ruby and own not in (None, style):
                restyled.append(lifted.given[-1])
                removed = [(start, stop) for start, stop in ((opening, base_start), (base_end, end)) if start < stop]
                lifted.notation += [Edit(passage.starts[start], passage.ends[stop - 1], "") for start, stop in removed]
        done = end
    kept.append((done, len(lifted)))
    lifted.add_from(passage, done, len(passage))

    def moved(offset: int) -> int:
        old, new = kept[bisect_right(kept, offset, key=lambda starts: starts[0]) - 1]
        return min(new + offset - old, len(lifted))

    lifted.given += [Ruby(moved(ruby.start), moved(ruby.end), ruby.reading) for ruby in passage.given]
    return lifted, restyled


def _find(text: str, notations: re.Pattern[str]) -> Iterator[_Written]:
    done = 0
    for match in notations.finditer(text):
        kind = match.lastgroup or ""
        if kind == "barred":
            yield _Written(match.start(), *match.span("base"), match.end(), match[kind], is_ruby=True)
        elif kind == "sound":
            yield _Written(match.start(), match.start(), match.start(), match.end(), "", is_ruby=False)
        else:
            end = match.start()
            backwards = text[max(done, end - _LONGEST_BASE) : end][::-1]
            opening = start = end - _length_of_base(backwards, match[kind], kind)
            if kind == "anki" and start > done and text[start - 1] == " ":
                opening -= 1
            yield _Written(opening, start, end, match.end(), match[kind], is_ruby=kind != "brackets")
        done = match.end()


def _length_of_base(backwards: str, reading: str, kind: str) -> int:
    """How much of the text before a reading it is the reading of."""
    if kind == "anki" and (base := _ANKI_BASE.match(backwards)) and len(base[0]) <= 2 * len(reading):
        return base.end()
    if kind != "aozora" and (base := _KANA_AND_KANJI.match(backwards)):
        if to_hiragana(reading).endswith(to_hiragana(base["kana"][::-1])):
            return base.end()
        return 1
    base = _SAME_SCRIPT.match(backwards)
    return base.end() if base else 0
