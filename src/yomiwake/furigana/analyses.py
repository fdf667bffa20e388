"""Analyse a document as a whole: the model's readings, except where the author or an editor knows better."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from yomiwake.analysis import Analysis
from yomiwake.documents import Document, Passage, Ruby
from yomiwake.furigana.carrying import Carrier
from yomiwake.furigana.corrections import Corrections
from yomiwake.furigana.imposing import impose, joined

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer


def analyses_of(
    analyzer: "Analyzer",
    document: Document,
    corrections: Corrections | None = None,
    *,
    alternatives: int = 0,
    spoken: bool = False,
) -> Iterator[Analysis]:
    """One for each passage. The author's reading of a place wins, then a correction, then a reading that is carried.

    With ``spoken``, an author's reading in old kana gives way to the same reading in modern kana.
    """
    firsts = _with_new_readings(document.passages)
    texts = [passage.text for passage in firsts]
    analysed = dict(zip(firsts, analyzer.analyze_many(texts, alternatives=alternatives), strict=True))
    carrier = Carrier((analysis, passage.given) for passage, analysis in analysed.items())
    others = [passage.text for passage in document.passages if passage not in analysed]
    remaining = analyzer.analyze_many(others, alternatives=alternatives)
    for passage in document.passages:
        analysis = analysed.pop(passage) if passage in analysed else next(remaining)
        rubies, taken = list[Ruby](), set[int]()
        given = (ruby for ruby in passage.given if ruby.reading)
        for source in given, corrections.rubies(analysis) if corrections else (), carrier.rubies(analysis):
            for ruby in source:
                if taken.isdisjoint(range(ruby.start, ruby.end)):
                    taken.update(range(ruby.start, ruby.end))
                    rubies.append(ruby)
        yield impose(analysis, rubies, spoken=spoken)


def _with_new_readings(passages: list[Passage]) -> list[Passage]:
    """Those in which the author gives a reading for the first time. They are analysed ahead of the others."""
    seen, firsts = set[tuple[str, str]](), []
    for passage in passages:
        given = {(passage.text[ruby.start : ruby.end], ruby.reading) for ruby in joined(passage.given)}
        if not given <= seen:
            seen |= given
            firsts.append(passage)
    return firsts
