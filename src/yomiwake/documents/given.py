"""Lift out of a passage the readings written in its text: 行《い》った, 漢字[かんじ], 猫（ねこ）, {猫|ねこ}.

Brackets have other uses: 映画《トトロ》, 空欄[ア], 猫（たぶん）. So they hold a reading only if the dictionaries
agree that the word can be read so, or if the document plainly uses that notation.
"""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from yomiwake.documents.notations import ANKI_BOUNDS, AOZORA_KANJI, Style
from yomiwake.documents.passages import STAND_IN, Edit, Notation, Passage, Ruby
from yomiwake.lexicon.word_readings import length_read
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

_LONGEST_BASE = 40
_SURVEYED = 200
"""How many brackets of a notation show whether a document uses it."""
_KANJI = f"{AOZORA_KANJI}{STAND_IN}\ufe00-\ufe0f\U000e0100-\U000e01ef"
_KANA = "ぁ-ゖゝゞァ-ヺヽヾー"
# The reading of a word such as Ｘ線 may keep a letter.
_IN_KANA = f"(?=[0-9A-Za-z・]{{0,{_LONGEST_BASE}}}+[{_KANA}])[{_KANA}0-9A-Za-z・]++"
_WRITTEN = re.compile(
    "｜(?P<barred_base>[^｜《》\n]++)《(?P<barred>[^《》\n]++)》"
    f"|\\{{(?P<braced_base>[^{{}}|\n]++)\\|(?P<braces>[{_KANA}・|]++)\\}}"
    "|(?<=[^\\s、。「『（》])《(?P<aozora>[^《》\n]++)》"
    f"|(?<=[^\\s\\]])\\[(?P<anki>{_IN_KANA})\\]"
    f"|(?<=\\S)[(（](?P<brackets>[{_KANA}]++)[)）]"
    r"|(?P<sound>\[sound:[^][]++\])"  # Anki's name of a recording, which a reading would break.
)
_KANA_READING = re.compile(_IN_KANA)
_IN_HIRAGANA = "[ぁ-ゖゝゞヴー0-9A-Za-z・]++"
_AS_WE_WRITE = {
    style: re.compile(f"(?<![{_KANJI}])[{_KANJI}]++(?={reading})")
    for style, reading in {
        "anki": rf"\[(?![0-9A-Za-z]+\]){_IN_HIRAGANA}\]",
        "aozora": f"《{_IN_HIRAGANA}》",
        "brackets": rf"\({_IN_KANA}\)",
    }.items()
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
    style: str


class Lifter:
    """Lifts the readings of one document, and learns from them which styles it uses."""

    def __init__(self, passages: list[Passage], kind: str) -> None:
        self._is_aozora = kind == "aozora"
        self._plain_styles = {
            style for style in ("aozora", "anki") if style == kind or _mostly_readings(passages, style)
        }
        self.used_styles: set[str] = set()

    def lift(self, passage: Passage) -> Passage:
        """The passage without its written readings, which become ``given``."""
        written = list(self._find(passage.text))
        if not written:
            return passage
        lifted = replace(passage, starts=array("i"), ends=array("i"), given=[], notations=[], _pieces=[])
        kept, done = [], 0  # Where each stretch that is kept starts and stops in the old text, and starts in the new.
        for opening, base_start, base_end, end, reading, style in written:
            for start, stop in (done, opening), (base_start, base_end):
                kept.append((start, stop, len(lifted)))
                lifted.add_from(passage, start, stop)
            if base_start < base_end:
                self.used_styles.add(style)
                lifted.given.append(Ruby(len(lifted) - (base_end - base_start), len(lifted), reading))
                if style in ("aozora", "anki"):
                    marks = [(start, stop) for start, stop in ((opening, base_start), (base_end, end)) if start < stop]
                    removals = [Edit(passage.starts[start], passage.ends[stop - 1], "") for start, stop in marks]
                    lifted.notations.append(Notation(lifted.given[-1], removals))
            done = end
        kept.append((done, len(passage), len(lifted)))
        lifted.add_from(passage, done, len(passage))

        def moved(offset: int) -> int:
            start, stop, new_start = kept[bisect_right(kept, offset, key=lambda stretch: stretch[0]) - 1]
            return new_start + min(offset, stop) - start

        lifted.given += [Ruby(moved(ruby.start), moved(ruby.end), ruby.reading) for ruby in passage.given]
        lifted.given.sort()
        return lifted

    def _find(self, text: str) -> Iterator[_Written]:
        done = 0
        for match in _WRITTEN.finditer(text):
            style, end = match.lastgroup or "", match.start()
            reading = match[style]
            if style == "barred":
                yield _Written(end, *match.span("barred_base"), match.end(), reading, "aozora")
            elif style == "braces":  # {漢字|かん|じ} has a reading for each kanji.
                yield _Written(end, *match.span("braced_base"), match.end(), reading.replace("|", ""), style)
            elif style == "sound":
                yield _Written(end, end, end, match.end(), "", style)
            elif length := self._length_of_base(text[max(done, end - _LONGEST_BASE) : end], reading, style):
                opening = start = end - length
                if style == "anki" and start > done and text[start - 1] == " ":
                    opening -= 1
                yield _Written(opening, start, end, match.end(), reading, style)
            done = match.end()

    def _length_of_base(self, before: str, reading: str, style: str) -> int:
        """How much of the text before some brackets they hold the reading of. 0 if they hold none."""
        if self._is_aozora and style == "aozora":
            return _length_by_notation(before[::-1], reading, style)
        if not _KANA_READING.fullmatch(reading):
            return 0
        if style in self._plain_styles:
            return _length_by_notation(before[::-1], reading, style)
        return _length_by_dictionary(before, reading)


def read_spans(text: str, style: Style) -> list[tuple[int, int]]:
    """The kanji that kana in this style's brackets follow. A guess of an earlier run must not get a second reading."""
    return [kanji.span() for kanji in _AS_WE_WRITE[style].finditer(text)] if style in _AS_WE_WRITE else []


def _mostly_readings(passages: Iterable[Passage], style: str) -> bool:
    pairs = (
        (passage.text[max(match.start() - _LONGEST_BASE, 0) : match.start()], match[style])
        for passage in passages
        for match in _WRITTEN.finditer(passage.text)
        if match.lastgroup == style and is_kana(match[style]) and has_kanji(passage.text[match.start() - 1])
    )
    verdicts = [_length_by_dictionary(*pair) > 0 for pair in islice(pairs, _SURVEYED)]
    return 2 * sum(verdicts) > len(verdicts)


def _length_by_dictionary(before: str, reading: str) -> int:
    """One katakana is a label, though the 合 of 場合[ア] can be read あ."""
    is_label = len(reading) == 1 and to_hiragana(reading) != reading
    return 0 if is_label else length_read(before, reading)


def _length_by_notation(backwards: str, reading: str, style: str) -> int:
    if style == "anki" and (base := _ANKI_BASE.match(backwards)) and len(base[0]) <= 2 * len(reading):
        return base.end()
    if style == "anki" and (base := _KANA_AND_KANJI.match(backwards)):
        return base.end() if to_hiragana(reading).endswith(to_hiragana(base["kana"][::-1])) else 0
    base = _SAME_SCRIPT.match(backwards)
    return base.end() if base else 0
