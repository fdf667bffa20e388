"""A request is analysed and written as JSON in slices, so that its memory does not grow with its size."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple

import orjson

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.search.terms import terms_of
from yomiwake.serving.drift import Tally, tally
from yomiwake.serving.records import Options, fields
from yomiwake.serving.schema import AnalyzeRequest
from yomiwake.text.parts import Part

SLICE_CHARACTERS = 4000
_CHOICE_CHARACTERS = 10
"""A choice takes about as much memory as the answer to so many characters."""
_PLACE = attrgetter("text", "start")


class Slice(NamedTuple):
    """Some whole texts of a request, or one part of a longer text. It holds no more, since it may go to a worker."""

    texts: Sequence[str]
    options: Options = Options()
    """With the choices that fall within the slice."""
    first_index: int = 0
    """Of the first text among the request's."""
    part: Part | None = None
    previous: str = ""
    """The character before the part."""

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
    options = Options(request.alternatives, request.furigana, list(dict.fromkeys(request.formats)))
    options = options._replace(terms=request.terms, accent=request.accent, doubt=request.doubt)
    choices = sorted(request.choices, key=_PLACE)

    def options_between(first: tuple[int, int], last: tuple[int, int]) -> Options:
        start, stop = (bisect_left(choices, place, key=_PLACE) for place in (first, last))
        return options._replace(choices=choices[start:stop])

    def whole(first: int, last: int) -> Slice:
        return Slice(request.texts[first:last], options_between((first, 0), (last, 0)), first)

    first, size = 0, 0
    for index, text in enumerate(request.texts):
        if index > first and size + len(text) > SLICE_CHARACTERS:
            yield whole(first, index)
            first, size = index, 0
        if len(text) > SLICE_CHARACTERS:
            for part in analyzer.parts(text, SLICE_CHARACTERS):
                end = part.start + len(part.text)
                # The last part takes any choice that lies beyond the text, and reports it.
                within = options_between((index, part.start), (index, end) if end < len(text) else (index + 1, 0))
                within = within._replace(goes_on=end < len(text))
                yield Slice([part.text], within, index, part, text[part.start - 1] if part.start else "")
            first = index + 1
        else:
            size += len(text) + 1
    if first < len(request.texts):
        yield whole(first, len(request.texts))


def answer(analyzer: Analyzer, batch: Sequence[Slice]) -> list[Answer]:
    """Slices that ask for the same number of alternatives are analysed together."""
    texts = defaultdict[int, list[str]](list)
    for each in batch:
        texts[each.options.alternatives] += each.texts
    streams = {count: analyzer.analyze_many(together, alternatives=count) for count, together in texts.items()}
    return [
        _answer(analyzer, each, list(islice(streams[each.options.alternatives], len(each.texts)))) for each in batch
    ]


def _answer(analyzer: Analyzer, each: Slice, analyses: list[Analysis]) -> Answer:
    start = each.part.start if each.part else 0
    by_text = groupby(each.options.choices, key=attrgetter("text"))
    with_choices = {index: each.options._replace(choices=list(choices)) for index, choices in by_text}
    without_choices = each.options._replace(choices=())
    records = [
        fields(analysis, with_choices.get(index, without_choices), start, each.previous)
        for index, analysis in enumerate(analyses, each.first_index)
    ]
    if each.options.terms:
        for record, terms in zip(records, terms_of(analyzer, analyses, always_pairs=bool(each.part)), strict=True):
            record["terms"] = [
                term._replace(start=start + term.start, end=start + term.end)._asdict() for term in terms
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
