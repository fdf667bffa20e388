"""Cut a long text into parts that can be analysed one at a time, so that memory need not hold all its words."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from yomiwake.text.pieces import Piece, breaks_to_fit, divide
from yomiwake.text.spelling import Spelling, spell


class Part(NamedTuple):
    text: str
    start: int = 0
    """Its offset in the whole text."""
    starts_sentence: bool = True


def cut_into_parts(
    text: str, size: int, *, breaks_of: Callable[[Spelling], list[int]], max_length: int
) -> Iterator[Part]:
    """Parts of at most ``size`` characters in the models' spelling, which together rebuild the text.

    A part ends with a sentence, or within a longer one where an engine of that ``max_length`` would cut it anyway.
    Quotes and brackets hold a sentence together only if they close within ``size`` characters.
    """
    start, starts_sentence = 0, True
    while start < len(text):
        spelling = _spell_ahead(text, start, 2 * size)
        if len(spelling.text) <= size:
            yield Part(text[start:], start, starts_sentence)
            return
        breaks = breaks_of(spelling)
        ends_sentence = bool(breaks) and breaks[0] <= size
        if not ends_sentence:
            sentence = divide(Piece(spelling.text, spelling.cuts, spelling.joins), breaks[:1])[0]
            breaks = breaks_to_fit(sentence, min(max_length, size))
        cut = breaks[bisect_right(breaks, size) - 1]
        end = start + (spelling.offsets[cut] if spelling.offsets else cut)
        yield Part(text[start:end], start, starts_sentence)
        start, starts_sentence = end, ends_sentence


def _spell_ahead(text: str, start: int, length: int) -> Spelling:
    """At least ``length`` characters in the models' spelling, or all that are left. Links shrink in it."""
    window = length
    while len((spelling := spell(text[start : start + window])).text) < length and start + window < len(text):
        window *= 2
    return spelling
