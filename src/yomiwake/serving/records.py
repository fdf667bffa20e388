"""The record of one text, with the reader's choices, the furigana and the formats that its request asks for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.formats.jsonl import record
from yomiwake.formats.romaji import to_romaji
from yomiwake.formats.ruby import units
from yomiwake.formats.speech import to_speech
from yomiwake.furigana.styles import render
from yomiwake.morpheme import Morpheme
from yomiwake.serving.schema import Choice, Format

_SPAN = {"text", "start", "end"}
_ALWAYS_LABELLED = ("lemma", "pos")


class Options(NamedTuple):
    """What a request asks for, without its texts."""

    alternatives: int = 0
    furigana: bool = False
    formats: Sequence[Format] = ()
    choices: Sequence[Choice] = ()


def fields(analysis: Analysis, options: Options, start: int = 0, previous: str = "") -> dict[str, Any]:
    """``analysis`` is of the text that the choices are for, or of its part from ``start``, which follows ``previous``.

    Any field that is a string is put together from those of a long text's parts.
    """
    if options.choices:
        choice_at = {(choice.start - start, choice.end - start): choice for choice in options.choices}
        choices = (choice_at.get((word.start, word.end)) for word in analysis)
        analysis = replace(analysis, morphemes=tuple(map(_chosen, analysis, choices)))
    result = record(analysis)
    if options.furigana:
        # A number carries the parts of its counter too, so the parts of all the words still rebuild the text.
        parts = (each for unit in units(analysis.morphemes) for each in (unit.parts, *[[]] * (len(unit.words) - 1)))
        for word, furigana in zip(result["morphemes"], parts, strict=True):
            word["furigana"] = furigana
    return result | {name: _written(analysis, name, previous) for name in options.formats}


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
