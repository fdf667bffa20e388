"""Say a document's running text, in any of the formats for speech."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from html import escape

from yomiwake.analysis import Analysis
from yomiwake.documents import STAND_IN, Document, Passage
from yomiwake.errors import InputError

MAX_TIMES = 500
_ALL_TEXT = ("text", "aozora")
"""A stand-in there is a character that is missing, which must not be dropped in silence."""

Render = Callable[[Analysis], str]


def speak(document: Document, analyses: Iterable[Analysis], render: Render) -> Iterator[str]:
    """A line for each passage. Subtitles and lyrics come whole, with what is said in place of what was written."""
    pairs = zip(document.passages, analyses, strict=True)
    if document.is_timed:
        yield document.text_with_passages(_with_times(document, *pair, render) for pair in pairs)
        return
    for passage, analysis in pairs:
        if document.kind not in _ALL_TEXT:
            analysis = _without_stand_ins(analysis)
        if not passage.aside and (said := _say(analysis, render)):
            yield said + "\n"


def _with_times(document: Document, passage: Passage, analysis: Analysis, render: Render) -> str | None:
    """The line is said as a whole, and each time goes after as many letters as the words before it take.

    A time that falls within a word follows it. A line with nothing to say, such as ♪, stays as it is.
    """
    times = [tag for tag in passage.tags if tag.role == "time"]
    if len(times) > MAX_TIMES:
        where = document.place(passage, 0)
        raise InputError(f"{document.name}, {where}: more than the limit of {MAX_TIMES} times in one line")
    said = _say(analysis, render)
    letter_ends = [0, *(offset + 1 for offset, character in enumerate(said) if character.isalnum())]
    if len(letter_ends) == 1:
        return None
    as_text = partial(escape, quote=False) if document.kind == "vtt" else str
    written, done = "", 0
    for time in times:
        letters = sum(map(str.isalnum, _say(_before(analysis, bisect_left(passage.starts, time.start)), render)))
        cut = max(done, letter_ends[min(letters, len(letter_ends) - 1)])
        written += as_text(said[done:cut]) + document.source(passage)[time.start : time.end]
        done = cut
    return written + as_text(said[done:])


def _before(analysis: Analysis, offset: int) -> Analysis:
    """The words that start before an offset."""
    words = tuple(word for word in analysis if word.start < offset)
    end = words[-1].end if words else 0
    return Analysis(analysis.text[:end], words, tuple(start for start in analysis.breaks if start < end))


def _say(analysis: Analysis, render: Render) -> str:
    return " ".join(render(analysis).split()) if analysis.text.strip() else ""


def _without_stand_ins(analysis: Analysis) -> Analysis:
    """A picture or a piece of code becomes a space, unless the author has given its reading."""
    words = tuple(
        word._replace(surface=word.surface.replace(STAND_IN, " "), reading=word.reading.replace(STAND_IN, " "))
        if STAND_IN in word.reading
        else word
        for word in analysis
    )
    return replace(analysis, text="".join(word.surface for word in words), morphemes=words)
