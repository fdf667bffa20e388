"""The record of one text, with the reader's choices, the furigana and the formats that its request asks for."""

from dataclasses import replace
from typing import Any

from yomiwake.analysis import Analysis
from yomiwake.formats.jsonl import record
from yomiwake.formats.romaji import to_romaji
from yomiwake.formats.ruby import units
from yomiwake.formats.speech import to_speech
from yomiwake.furigana.styles import render
from yomiwake.morpheme import Morpheme
from yomiwake.serving.schema import AnalyzeRequest, Choice, Format

_SPAN = {"text", "start", "end"}
_ALWAYS_LABELLED = ("lemma", "pos")


def fields(analysis: Analysis, request: AnalyzeRequest, index: int, start: int) -> dict[str, Any]:
    """``analysis`` is of ``request.texts[index]``, or of its part from ``start``.

    Any field that is a string is put together from those of a long text's parts.
    """
    if request.choices:
        choices = (request.choice_at.get((index, start + word.start, start + word.end)) for word in analysis)
        analysis = replace(analysis, morphemes=tuple(map(_chosen, analysis, choices)))
    result = record(analysis)
    if request.furigana:
        # A number carries the parts of its counter too, so the parts of all the words still rebuild the text.
        parts = (each for unit in units(analysis.morphemes) for each in (unit.parts, *[[]] * (len(unit.words) - 1)))
        for word, furigana in zip(result["morphemes"], parts, strict=True):
            word["furigana"] = furigana
    previous = request.texts[index][start - 1] if start else ""
    return result | {name: _written(analysis, name, previous) for name in dict.fromkeys(request.formats)}


def _chosen(word: Morpheme, choice: Choice | None) -> Morpheme:
    if choice is None:
        return word
    given = choice.model_dump(exclude=_SPAN, exclude_unset=True)
    labels = {name: label for name, label in given.items() if label or name not in _ALWAYS_LABELLED}
    return word._replace(**labels, semantics="", confidence=1.0)


def _written(analysis: Analysis, name: Format, previous: str) -> str:
    """``previous`` is the last character of the part before, if there is one."""
    if name == "kana":
        return analysis.reading
    if name == "speech":
        return to_speech(analysis)
    if name == "romaji":
        romaji = to_romaji(analysis)
        return f" {romaji}" if previous not in "\r\n" and romaji[:1].strip() else romaji
    return render(analysis, name, previous=previous)
