"""Say a document's running text, in any of the formats for speech."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from html import escape
from operator import attrgetter

from yomiwake.analysis import Analysis
from yomiwake.documents import STAND_IN, Document, Passage

Render = Callable[[Analysis], str]


def speak(document: Document, analyses: Iterable[Analysis], render: Render, *, spaced: bool) -> Iterator[str]:
    """A line for each passage. Subtitles and lyrics come whole, with what is said in place of what was written.

    ``spaced`` tells whether the format has spaces between words.
    """
    pairs = zip(document.passages, analyses, strict=True)
    if document.is_timed:
        yield document.text_with_passages(_with_times(document, *pair, render, " " * spaced) for pair in pairs)
        return
    for passage, analysis in pairs:
        if not passage.aside and (said := _say(analysis, render)):
            yield said + "\n"


def _with_times(document: Document, passage: Passage, analysis: Analysis, render: Render, space: str) -> str | None:
    """A time that falls within a word follows it. A line with nothing to say, such as ♪, stays as it is."""
    written, done, has_speech = "", 0, False
    for time in [*(tag for tag in passage.tags if tag.role == "time"), None]:
        offset = bisect_left(passage.starts, time.start) if time else len(passage)
        stop = bisect_left(analysis.morphemes, offset, key=attrgetter("start"))
        if said := _say(_slice(analysis, done, stop), render):
            written += space * has_speech + (escape(said, quote=False) if document.kind == "vtt" else said)
            has_speech = True
        written += document.source(passage)[time.start : time.end] if time else ""
        done = stop
    return written if has_speech else None


def _slice(analysis: Analysis, first: int, stop: int) -> Analysis:
    words = analysis.morphemes[first:stop]
    start, end = (words[0].start, words[-1].end) if words else (0, 0)
    moved = tuple(word._replace(start=word.start - start, end=word.end - start) for word in words)
    breaks = tuple(offset - start for offset in analysis.breaks if start < offset < end)
    return Analysis(analysis.text[start:end], moved, breaks)


def _say(analysis: Analysis, render: Render) -> str:
    """A picture or a piece of code becomes a space, unless the author has given its reading."""
    if (not analysis.text.replace(STAND_IN, "").strip() and STAND_IN in analysis.reading) or not analysis.text:
        return ""
    words = tuple(
        word._replace(surface=word.surface.replace(STAND_IN, " "), reading=word.reading.replace(STAND_IN, " "))
        if STAND_IN in word.reading
        else word
        for word in analysis
    )
    text = "".join(word.surface for word in words)
    return " ".join(render(replace(analysis, text=text, morphemes=words)).split())
