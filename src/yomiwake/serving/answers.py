"""A request is analysed and written as JSON in slices, so that its memory does not grow with its size."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import orjson

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.serving.drift import Tally, tally
from yomiwake.serving.records import fields
from yomiwake.serving.schema import AnalyzeRequest
from yomiwake.text.parts import Part

SLICE_CHARACTERS = 4000
_CHOICE_CHARACTERS = 10
"""A choice takes about as much memory as the answer to so many characters."""


class Slice(NamedTuple):
    """Some whole texts of a request, or one part of a longer text."""

    analyzer: Analyzer
    request: AnalyzeRequest
    """For its options."""
    texts: Sequence[str]
    first_index: int
    """Of the first of them among the request's texts."""
    part: Part | None = None

    @property
    def size(self) -> int:
        return size_of(self.texts)


class Answer(NamedTuple):
    json: bytes
    """The records of whole texts, or the words of a part, with commas between them."""
    other_fields: dict[str, Any]
    """The rest of a part's record."""
    tally: Tally


def size_of(texts: Sequence[str]) -> int:
    """An empty text is work too."""
    return sum(map(len, texts)) + len(texts)


def request_size(request: AnalyzeRequest) -> int:
    """It decides the queue, so it counts every list that a waiting request holds."""
    return size_of(request.texts) + _CHOICE_CHARACTERS * len(request.choices) + len(request.formats)


def slices(analyzer: Analyzer, request: AnalyzeRequest) -> Iterator[Slice]:
    texts: list[str] = []
    size = 0
    for index, text in enumerate(request.texts):
        if texts and size + len(text) > SLICE_CHARACTERS:
            yield Slice(analyzer, request, texts, index - len(texts))
            texts, size = [], 0
        if len(text) > SLICE_CHARACTERS:
            for part in analyzer.parts(text, SLICE_CHARACTERS):
                yield Slice(analyzer, request, [part.text], index, part)
        else:
            texts.append(text)
            size += len(text) + 1
    if texts:
        yield Slice(analyzer, request, texts, len(request.texts) - len(texts))


def answer(batch: Sequence[Slice]) -> list[Answer]:
    """Slices for the same model and number of alternatives are analysed together."""
    texts = defaultdict[tuple[Analyzer, int], list[str]](list)
    for each in batch:
        texts[each.analyzer, each.request.alternatives] += each.texts
    streams = {
        (analyzer, count): analyzer.analyze_many(together, alternatives=count)
        for (analyzer, count), together in texts.items()
    }
    return [
        _answer(each, list(islice(streams[each.analyzer, each.request.alternatives], len(each.texts))))
        for each in batch
    ]


def _answer(each: Slice, analyses: list[Analysis]) -> Answer:
    start = each.part.start if each.part else 0
    records = [
        fields(analysis, each.request, index, start) for index, analysis in enumerate(analyses, each.first_index)
    ]
    if each.part is None:
        return Answer(_items(records), {}, tally(analyses))
    (other_fields,) = records
    words = other_fields.pop("morphemes")
    for word in words:
        for choice in (word, *word.get("alternatives", ())):
            choice["start"] += each.part.start
            choice["end"] += each.part.start
    return Answer(_items(words), other_fields, tally(analyses))


def _items(values: list[Any]) -> bytes:
    return orjson.dumps(values)[1:-1]
