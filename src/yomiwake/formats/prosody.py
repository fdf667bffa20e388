"""Katakana with the prosodic symbols of JSUT and ESPnet: ^ミ[ズヲ#マ[レ]ーシアカラ$."""

from collections.abc import Iterable, Sequence
from typing import Any

from yomiwake.accent.phrases import Phrase, phrases_of
from yomiwake.analysis import Analysis
from yomiwake.speech.script import Report, say, warn_of_unsaid

_AFTER_PHRASE = {"": "#", "？": "?_"}


def to_prosody(analysis: Analysis, *, short_links: bool = False, report: Report = warn_of_unsaid) -> str:
    return write_prosody(*phrases_of([say(analysis, short_links=short_links, report=report)]))


def write_prosody(phrases: Sequence[Phrase]) -> str:
    written = "".join([_phrase(phrase) + _AFTER_PHRASE.get(phrase.mark, "_") for phrase in phrases])
    return f"^{written[:-1]}$"


def render(analysis: Analysis, **options: Any) -> str:
    return to_prosody(analysis, **options) + "\n"


def render_many(analyses: Iterable[Analysis], **options: Any) -> list[str]:
    """Much faster than one by one."""
    return [write_prosody(phrases) + "\n" for phrases in phrases_of([say(each, **options) for each in analyses])]


def _phrase(phrase: Phrase) -> str:
    morae = [mora for unit in phrase.units for mora in (("ヲ",) if unit.spelling == "を" else unit.morae)]
    falls = 0 < phrase.accent < len(morae)
    if falls:
        morae[phrase.accent - 1] += "]"
    if not (falls and phrase.accent == 1):
        morae[0] += "["
    return "".join(morae)
