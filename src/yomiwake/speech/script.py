"""What is said for a text, part by part. Speech, accent and the front end for synthesisers all start here."""

import logging
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme
from yomiwake.speech.faces import faces
from yomiwake.speech.operators import PAUSE
from yomiwake.speech.parts import Kind
from yomiwake.speech.saying import say_part
from yomiwake.speech.symbols import STOPS
from yomiwake.speech.utterance import Utterance

MARKS = f"？！。{PAUSE}"
"""Where several meet, the first of these stands for them all."""
Report = Callable[[str], object]
"""Is told the characters of a text that could not be said."""

_BREAKS = frozenset(PAUSE + STOPS)
_CLOSERS = frozenset(")]}】〕 ")
_LEANS_BACK = ("助詞", "判定詞")
_HAS_MEANING = re.compile("L[^m]|N.|S[mc]")
"""Unicode's categories of letters, numbers, mathematical signs and currencies."""
_log = logging.getLogger(__name__)


class Said(NamedTuple):
    kind: Kind
    word: Morpheme
    sounds: str
    """In katakana. It is empty for punctuation and whatever else is not said."""
    mark: str = ""
    """The break that follows: one of ``MARKS``, or none."""


def warn_of_unsaid(characters: str) -> None:
    _log.warning("yomiwake: cannot say %r, and left it out. A user dictionary can give it a reading", characters[:80])


def say(analysis: Analysis, *, short_links: bool = False, report: Report = warn_of_unsaid) -> list[Said]:
    """With ``short_links``, a URL or an e-mail address is said as one word."""
    utterance = Utterance(analysis)
    in_faces = faces(utterance.text)
    script, unsaid = [], ""
    for index, (kind, word) in enumerate(utterance.parts):
        if utterance.starts[index] in in_faces:
            script.append(Said(Kind.SIGN, word, "", PAUSE))
            continue
        sounds = say_part(utterance, index, short_links=short_links)
        if sounds in _BREAKS:
            script.append(Said(kind, word, "", "" if _is_before_particle(utterance, index) else sounds))
        else:
            script.append(Said(kind, word, sounds, PAUSE if _is_item_number(utterance, index) else ""))
            if not sounds and _is_lost(utterance, index):
                unsaid += word.surface
    if unsaid:
        report(unsaid)
    return script


def strongest(marks: str) -> str:
    return next((mark for mark in MARKS if mark in marks), "")


def _is_lost(utterance: Utterance, index: int) -> bool:
    """Whether a part that is not said has a meaning, as 谢 and ∈ have. Emoji and punctuation are not missed."""
    kind, word = utterance.parts[index]
    if kind is not Kind.SIGN or word.surface.isascii() or index in utterance.unsaid:
        return False
    return _HAS_MEANING.match(unicodedata.category(word.surface[0])) is not None


def _is_before_particle(utterance: Utterance, index: int) -> bool:
    """A bracket or a space does not part a particle from its word: 1日(火)から."""
    is_closer = utterance.parts[index].word.surface in _CLOSERS
    return is_closer and utterance.kind(index + 1) is not None and utterance.parts[index + 1].word.pos in _LEANS_BACK


def _is_item_number(utterance: Utterance, index: int) -> bool:
    """Whether this is the ① of ①材料を切る, which must not run into its item."""
    if utterance.parts[index].kind is not Kind.ENCLOSED or utterance.kind(index + 1) is None:
        return False
    following = utterance.parts[index + 1].word
    return following.pos not in (*_LEANS_BACK, "接尾辞") and following.surface not in ("〜", "-", "番")
