"""Fit rubies into a passage: around the author's readings, and so that tags still nest."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from yomiwake.documents.passages import STAND_IN, Passage, Placed, Ruby, Tag
from yomiwake.lexicon.word_readings import divide
from yomiwake.text.kana import has_kanji, to_hiragana


def divided(ruby: Ruby, text: str) -> list[Ruby]:
    """A ruby for each kanji of the base, as far as its reading divides."""
    if ruby.counted:
        return [ruby]
    pieces, start = [], ruby.start
    for base, reading in divide(text[ruby.start : ruby.end], ruby.reading):
        if has_kanji(base):
            pieces.append(Ruby(start, start + len(base), reading))
        start += len(base)
    return pieces


def fit(rubies: Iterable[Ruby], passage: Passage, bare_spans: Iterable[tuple[int, int]]) -> Iterator[Placed]:
    """Leave out what the author has read. A ruby that markup cuts is divided there, or else it encloses the markup."""
    text = passage.text
    given_at: list[Ruby | None] = [None] * len(text)
    for given in [*(Ruby(*span, "") for span in bare_spans), *passage.given]:
        given_at[given.start : given.end] = [given] * (given.end - given.start)
    for proposed in rubies:
        for ruby in _unread(proposed, given_at, text):
            for piece in [ruby] if _is_unbroken(ruby, passage) else divided(ruby, text):
                if STAND_IN not in text[piece.start : piece.end] and (placed := place(piece, passage)):
                    yield placed


def _unread(ruby: Ruby, given_at: list[Ruby | None], text: str) -> list[Ruby]:
    """The parts of a ruby that no reading of the author's covers: 校[こう] beside 学《がっ》."""
    runs = [(given, len(list(run))) for given, run in groupby(given_at[ruby.start : ruby.end])]
    if all(given is None for given, _ in runs):
        return [ruby]
    start, end, reading, _ = ruby
    while runs and (given := runs[0][0]) and given.reading and reading.startswith(to_hiragana(given.reading)):
        start, reading = start + runs.pop(0)[1], reading[len(given.reading) :]
    while runs and (given := runs[-1][0]) and given.reading and reading.endswith(to_hiragana(given.reading)):
        end, reading = end - runs.pop()[1], reading[: -len(given.reading)]
    if not reading or not has_kanji(text[start:end]):
        return []
    rest = ruby._replace(start=start, end=end, reading=reading)
    pieces = [rest] if len(runs) == 1 else divided(rest, text)
    return [piece for piece in pieces if not any(given_at[piece.start : piece.end])]


def _is_unbroken(ruby: Ruby, passage: Passage) -> bool:
    return passage.starts[ruby.start + 1 : ruby.end] == passage.ends[ruby.start : ruby.end - 1]


def place(ruby: Ruby, passage: Passage) -> Placed | None:
    """Widen a base over the tags at its edges until those within it pair up, as in ``<b>20</b>歳``, if they can."""
    start, end, tags = passage.starts[ruby.start], passage.ends[ruby.end - 1], passage.tags
    first, last = (bisect_left(tags, offset, key=attrgetter("start")) for offset in (start, end))
    unclosed: list[Tag] = []
    for tag in tags[first:last]:
        if tag.role in ("wall", "time"):
            return None
        if tag.role == "open":
            unclosed.append(tag)
        elif tag.role == "close" and unclosed:
            if unclosed.pop().name != tag.name:
                return None
        elif tag.role == "close":
            first -= 1
            if first < 0 or (tags[first].end, tags[first].role, tags[first].name) != (start, "open", tag.name):
                return None
            start = tags[first].start
    for tag in reversed(unclosed):
        if last == len(tags) or (tags[last].start, tags[last].role, tags[last].name) != (end, "close", tag.name):
            return None
        end, last = tags[last].end, last + 1
    return Placed(start, end, ruby.reading)
