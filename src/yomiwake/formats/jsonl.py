"""JSON Lines: one object for each text."""

from collections.abc import Iterable
from typing import Any

import orjson

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme

FORMAT_VERSION = 1

_LINE_SEPARATORS = {character: ascii(character)[1:-1].replace("x", "u00") for character in "\x85\u2028\u2029"}
"""JSON allows these unescaped, but readers such as ``str.splitlines`` end a line at them."""


def record(analysis: Analysis) -> dict[str, Any]:
    return {
        "text": analysis.text,
        "morphemes": _words(analysis.morphemes),
        "sentences": [list(offsets) for offsets in analysis.sentence_offsets],
        "format_version": FORMAT_VERSION,
    }


def encode(analysis: Analysis) -> bytes:
    line = orjson.dumps(record(analysis), option=orjson.OPT_APPEND_NEWLINE)
    for character, escape in _LINE_SEPARATORS.items():
        if character in analysis.text:
            line = line.replace(character.encode(), escape.encode())
    return line


def render(analysis: Analysis) -> str:
    return encode(analysis).decode()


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
