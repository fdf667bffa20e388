"""JSON Lines: one object for each text."""

from collections.abc import Iterable
from typing import Any

import orjson

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme

FORMAT_VERSION = 1

_SPEECH_FIELDS = ("pronunciation", "morae", "pitch", "accent", "phrase_starts", "devoiced", "pause")
_LINE_SEPARATORS = {character: ascii(character)[1:-1].replace("x", "u00") for character in "\x85\u2028\u2029"}
"""JSON allows these unescaped, but readers such as ``str.splitlines`` end a line at them."""


def record(analysis: Analysis, *, accent: bool = False) -> dict[str, Any]:
    """With ``accent``, each word has its ``speech``, and ``unsaid`` holds the characters that cannot be said."""
    words = _words(analysis.morphemes)
    return {
        "text": analysis.text,
        "morphemes": words,
        "sentences": [list(offsets) for offsets in analysis.sentence_offsets],
        "format_version": FORMAT_VERSION,
        **({"unsaid": _add_speech(words, analysis)} if accent else {}),
    }


def encode(analysis: Analysis, *, accent: bool = False) -> bytes:
    line = orjson.dumps(record(analysis, accent=accent), option=orjson.OPT_APPEND_NEWLINE)
    for character, escape in _LINE_SEPARATORS.items():
        if character in analysis.text:
            line = line.replace(character.encode(), escape.encode())
    return line


def render(analysis: Analysis, *, accent: bool = False) -> str:
    return encode(analysis, accent=accent).decode()


def _add_speech(words: list[dict[str, Any]], analysis: Analysis) -> str:
    from yomiwake.accent import pronounce  # Only those who ask for accent pay for importing it.

    unsaid: list[str] = []
    for word, spoken in zip(words, pronounce(analysis, report=unsaid.append), strict=True):
        word["speech"] = {name: getattr(spoken, name) for name in _SPEECH_FIELDS}
    return "".join(unsaid)


def _words(words: Iterable[Morpheme]) -> list[dict[str, Any]]:
    records = []
    for (
        surface,
        reading,
        lemma,
        canonical,
        pos,
        subpos,
        conj_type,
        form,
        start,
        end,
        about,
        sure,
        known,
        others,
    ) in words:
        fields = {
            "surface": surface,
            "reading": reading,
            "lemma": lemma,
            "canonical": canonical,
            "pos": pos,
            "subpos": subpos,
            "conj_type": conj_type,
            "conj_form": form,
            "start": start,
            "end": end,
            "semantics": about,
            "confidence": int(sure * 1000 + 0.5) / 1000,  # Three times as fast as round.
            "known": known,
        }
        records.append(fields | {"alternatives": _words(others)} if others else fields)
    return records
