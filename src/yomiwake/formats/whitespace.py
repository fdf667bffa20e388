"""Whitespace within a word, for the formats that can carry it only between words."""

import re
from collections.abc import Iterable, Iterator

from yomiwake.morpheme import Morpheme
from yomiwake.text.restore import USER_MARK
from yomiwake.text.spelling import SPACE, SYMBOL

_WHITESPACE = re.compile(r"\s")
_RUNS = re.compile(r"\s|\S+")
_PHRASE = re.compile(r"\S+(?:[ \xa0\u3000]\S+)*")


def set_apart(words: Iterable[Morpheme]) -> Iterator[Morpheme]:
    """Make each whitespace character a word of its own, except a single space within a user's word.

    A space and a combining mark after it, as in ( ﾟДﾟ), are one grapheme cluster, and so one word of an analysis.
    """
    for word in words:
        surface = word.surface
        if len(surface) == 1 or not _WHITESPACE.search(surface) or _is_users_phrase(word):
            yield word
            continue
        for run in _RUNS.finditer(surface):
            tag = SPACE if run[0].isspace() else SYMBOL if (word.pos, word.subpos) == SPACE else (word.pos, word.subpos)
            start, end = word.start + run.start(), word.start + run.end()
            yield Morpheme(run[0], run[0], run[0], None, *tag, None, None, start, end)


def _is_users_phrase(word: Morpheme) -> bool:
    return word.semantics.startswith(USER_MARK) and _PHRASE.fullmatch(word.surface) is not None
