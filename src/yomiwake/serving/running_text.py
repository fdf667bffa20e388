"""A document as the page shows it: one text, with offsets that count from its start."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from yomiwake.analyzer import Analyzer
from yomiwake.documents import Document, Ruby
from yomiwake.furigana import analyses_of
from yomiwake.text.restore import USER_MARK


class RunningText:
    """Plain text keeps what lies between its lines. The passages of any other kind each get a line."""

    def __init__(self, document: Document) -> None:
        self.document = document
        passages = document.passages
        if document.kind == "text" and passages:
            source = document.source(passages[0])
            ends, starts = [0, *(each.end for each in passages)], [*(each.start for each in passages), len(source)]
            gaps = [source[end:start] for end, start in zip(ends, starts, strict=True)]
        else:
            gaps = ["", *["\n"] * len(passages)]
        lines = [passage.text + gap for passage, gap in zip(passages, gaps[1:], strict=True)]
        self.text = gaps[0] + "".join(lines)
        self._starts = list(accumulate(map(len, lines), initial=len(gaps[0])))[:-1]

    def authors_readings(self) -> list[Ruby]:
        return self._joined(passage.given for passage in self.document.passages)

    def carried_readings(self, analyzer: Analyzer) -> list[Ruby]:
        """The words that are read as the author read them in another place."""
        if not any(passage.given for passage in self.document.passages):
            return []
        return self._joined(
            [
                Ruby(word.start, word.end, word.reading)
                for word in analysis
                if USER_MARK in word.semantics
                and not any(given.start < word.end and word.start < given.end for given in passage.given)
            ]
            for passage, analysis in zip(self.document.passages, analyses_of(analyzer, self.document), strict=True)
        )

    def by_passage(self, rubies: Iterable[Ruby]) -> list[list[Ruby]]:
        """Each passage's rubies, in its own offsets. One that is not within a passage, or overlaps, is left out."""
        divided: list[list[Ruby]] = [[] for _ in self._starts]
        done = 0
        for ruby in sorted(rubies):
            index = bisect_right(self._starts, ruby.start) - 1
            if index >= 0 and done <= ruby.start < ruby.end <= self._starts[index] + len(self.document.passages[index]):
                divided[index].append(_moved(ruby, -self._starts[index]))
                done = ruby.end
        return divided

    def _joined(self, rubies: Iterable[Iterable[Ruby]]) -> list[Ruby]:
        return [_moved(ruby, start) for start, each in zip(self._starts, rubies, strict=True) for ruby in each]


def _moved(ruby: Ruby, by: int) -> Ruby:
    return ruby._replace(start=ruby.start + by, end=ruby.end + by)
