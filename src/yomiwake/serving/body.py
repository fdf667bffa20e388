"""Puts the answers to a request's slices together as one JSON document."""

from array import array
from collections import defaultdict
from itertools import pairwise
from typing import Any

import orjson

from yomiwake.serving.answers import Answer
from yomiwake.text.parts import Part


class Body:
    """Give it the answers in order. Each call returns the next bytes of the document."""

    START = b'{"results":['

    def __init__(self) -> None:
        self._is_empty = True
        self._long: _LongRecord | None = None

    def add(self, answer: Answer, part: Part | None) -> bytes:
        if part and part.start and self._long:
            self._long.add(answer, part)
            return b"," + answer.json
        before = self._close_record() + (self.START if self._is_empty else b",")
        self._is_empty = False
        if part:
            self._long = _LongRecord()
            self._long.add(answer, part)
            before += b'{"morphemes":['
        return before + answer.json

    def end(self) -> bytes:
        return (self.START if self._is_empty else self._close_record()) + b"]}"

    def _close_record(self) -> bytes:
        long, self._long = self._long, None
        return b"]," + orjson.dumps(long.other_fields()).removeprefix(b"{") if long else b""


class _LongRecord:
    """The fields, other than the words, of a text that is answered in parts."""

    def __init__(self) -> None:
        self._strings = defaultdict[str, list[str]](list)
        self._lists = defaultdict[str, list[bytes]](list)
        """Their items so far, as JSON, which takes a fraction of the memory."""
        self._term_positions = 0
        self._constants: dict[str, Any] = {}
        self._sentence_starts = array("q")
        self._length = 0

    def add(self, answer: Answer, part: Part) -> None:
        for name, value in answer.other_fields.items():
            if name == "sentences":
                self._sentence_starts.extend(part.start + start for start, _ in value if start or part.starts_sentence)
            elif isinstance(value, str):
                self._strings[name].append(value)
            elif isinstance(value, list):
                items = self._counted_on(value) if name == "terms" else value
                self._lists[name] += [orjson.dumps(items)[1:-1]] if items else []
            else:
                self._constants[name] = value
        self._length += len(part.text)

    def _counted_on(self, terms: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """A part counts its positions from 0."""
        first = self._term_positions
        self._term_positions += terms[-1]["position"] + 1 if terms else 0
        return [term | {"position": first + term["position"]} for term in terms]

    def other_fields(self) -> dict[str, Any]:
        sentences = list(pairwise([*self._sentence_starts, self._length]))
        strings = {name: "".join(values) for name, values in self._strings.items()}
        lists = {name: orjson.Fragment(b"[%b]" % b",".join(items)) for name, items in self._lists.items()}
        return strings | lists | {"sentences": sentences} | self._constants
