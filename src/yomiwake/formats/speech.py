"""Katakana as the text is said, with only 、。？！ besides: input for a speech synthesiser."""

import re

from yomiwake.analysis import Analysis
from yomiwake.formats.long_marks import with_marks_said
from yomiwake.speech.operators import PAUSE
from yomiwake.speech.parts import Kind
from yomiwake.speech.saying import say_part
from yomiwake.speech.symbols import STOPS, faces
from yomiwake.speech.utterance import Utterance

_BREAK = re.compile(f"[{PAUSE}{STOPS}][{PAUSE}{STOPS}ー]*")
_LONG = re.compile("ー+")


def to_speech(analysis: Analysis) -> str:
    """今日は学校へ行こう becomes キョーワガッコーエイコー."""
    utterance = Utterance(with_marks_said(analysis))
    silent = faces(utterance.text)
    said = [
        say_part(utterance, index) + PAUSE * _is_item_number(utterance, index)
        for index, start in enumerate(utterance.starts[:-1])
        if start not in silent
    ]
    text = _BREAK.sub(_one_break, _LONG.sub("ー", "".join(said)))
    return text.lstrip(f"{PAUSE}{STOPS}ー")


def render(analysis: Analysis) -> str:
    return to_speech(analysis) + "\n"


def _is_item_number(utterance: Utterance, index: int) -> bool:
    """Whether this is the ① of ①材料を切る, which must not run into its item."""
    if utterance.kind(index) is not Kind.ENCLOSED or utterance.kind(index + 1) is None:
        return False
    following = utterance.parts[index + 1].word
    return following.pos not in ("助詞", "判定詞", "接尾辞") and following.surface not in ("〜", "-", "番")


def _one_break(marks: re.Match[str]) -> str:
    """A row of marks is one break, of the most telling kind."""
    return next(mark for mark in f"？！。{PAUSE}" if mark in marks[0])
