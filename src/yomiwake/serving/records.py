"""The record of one text, with the reader's choices, the furigana and the formats that its request asks for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.formats.aquestalk import to_aquestalk
from yomiwake.formats.jsonl import record
from yomiwake.formats.prosody import to_prosody
from yomiwake.formats.romaji import to_romaji
from yomiwake.formats.ruby import units
from yomiwake.formats.speech import to_speech
from yomiwake.furigana import doubt, render
from yomiwake.serving.choices import apply_choices
from yomiwake.serving.schema import Choice, Format
from yomiwake.speech.script import Report


class Options(NamedTuple):
    """What a request asks for, without its texts."""

    alternatives: int = 0
    furigana: bool = False
    formats: Sequence[Format] = ()
    choices: Sequence[Choice] = ()
    doubt: bool = False
    terms: bool = False
    accent: bool = False
    goes_on: bool = False
    """Whether another part of the text follows."""


def fields(analysis: Analysis, options: Options, start: int = 0, previous: str = "") -> dict[str, Any]:
    """``analysis`` is of the text that the choices are for, or of its part from ``start``, which follows ``previous``.

    Any field that is a string is put together from those of a long text's parts.
    """
    analysis, unapplied = apply_choices(analysis, options.choices, start) if options.choices else (analysis, [])
    result = record(analysis, accent=options.accent)
    if unapplied:
        result["unapplied_choices"] = [[choice.start, choice.end] for choice in unapplied]
    if options.doubt:
        for word, morpheme in zip(result["morphemes"], analysis, strict=True):
            word["doubt"] = round(doubt(morpheme), 3)
    if options.furigana:
        # A number carries the parts of its counter too, so the parts of all the words still rebuild the text.
        parts = (each for unit in units(analysis.morphemes) for each in (unit.parts, *[[]] * (len(unit.words) - 1)))
        for word, furigana in zip(result["morphemes"], parts, strict=True):
            word["furigana"] = furigana
    for name in options.formats:
        # What cannot be said goes in the answer, since the user's text must not reach the log.
        result[name] = _written(analysis, name, previous, options.goes_on, lambda unsaid: result.update(unsaid=unsaid))
    return result


def _written(analysis: Analysis, name: Format, previous: str, goes_on: bool, report: Report) -> str:
    """``previous`` is the last character of the part before, if there is one."""
    if name == "kana":
        return analysis.reading
    if name == "speech":
        return to_speech(analysis, report=report)
    if name == "prosody":
        phrases = to_prosody(analysis, report=report)[1:-1]
        return "^" * (not previous) + "_" * bool(previous and phrases) + phrases + "$" * (not goes_on)
    if name == "aquestalk":
        phrases = to_aquestalk(analysis, report=report)
        return f"、{phrases}" if previous and phrases else phrases
    if name == "romaji":
        romaji = to_romaji(analysis)
        return f" {romaji}" if previous not in "\r\n" and romaji[:1].strip() else romaji
    return render(analysis, name, previous=previous)
