"""The kana notation that VOICEVOX accepts, after AquesTalk's: ハシ'オ/ワタリマ'_シタ."""

from collections.abc import Iterable, Sequence
from typing import Any

from yomiwake.accent.devoicing import devoiced
from yomiwake.accent.phrases import Phrase, phrases_of
from yomiwake.analysis import Analysis
from yomiwake.speech.morae import with_vowels_spelled
from yomiwake.speech.script import Report, say, warn_of_unsaid

_AFTER_PHRASE = {"": "/", "？": "？、"}


def to_aquestalk(analysis: Analysis, *, short_links: bool = False, report: Report = warn_of_unsaid) -> str:
    return write_aquestalk(*phrases_of([say(analysis, short_links=short_links, report=report)]))


def write_aquestalk(phrases: Sequence[Phrase]) -> str:
    return "".join(map(_phrase, phrases, devoiced(phrases)))[:-1]


def render(analysis: Analysis, **options: Any) -> str:
    return to_aquestalk(analysis, **options) + "\n"


def render_many(analyses: Iterable[Analysis], **options: Any) -> list[str]:
    """Much faster than one by one."""
    return [write_aquestalk(phrases) + "\n" for phrases in phrases_of([say(each, **options) for each in analyses])]


def _phrase(phrase: Phrase, whispered: set[int]) -> str:
    """The notation has no ー, and wants one accent in each phrase: that of a flat one stands at its end."""
    morae = with_vowels_spelled(phrase.morae)
    for index in whispered:
        morae[index] = f"_{morae[index]}"
    morae[phrase.accent - 1] += "'"
    return "".join(morae) + _AFTER_PHRASE.get(phrase.mark, "、")
