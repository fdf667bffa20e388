"""The terms of a text. Documents and queries get theirs in the same way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.runtime.batching import batches
from yomiwake.search.folding import fold
from yomiwake.search.words import Word, stretches

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer

_LEAST_FOR_PAIRS = 5
"""A text of fewer parts is taken for keywords, which should also find a text with other words between them."""
_BATCH_CHARACTERS = 16_000


class Term(NamedTuple):
    """What to index for ``text[start:end]``."""

    term: str
    start: int
    end: int
    position: int
    """Counts the parts of words from 0. Other terms for the same part, and a pair that it begins, share it."""
    is_pair: bool = False
    """Whether it stands for two neighbours, as 国際_空港 does."""


def index_terms(analyzer: "Analyzer", texts: Iterable[str], *, always_pairs: bool = False) -> Iterator[list[Term]]:
    """The terms of each text, lazily and in order. ``always_pairs`` gives pairs to a text of a few words too."""
    return terms_of(analyzer, analyzer.analyze_many(texts), always_pairs=always_pairs)


def terms_of(analyzer: "Analyzer", analyses: Iterable[Analysis], *, always_pairs: bool = False) -> Iterator[list[Term]]:
    """Each word is analysed again by itself, as a query for it would be, and gets those terms too.

    So the あめ of あめをなめる is indexed as 飴, which it means, and as 雨, which a query for あめ looks for.
    """
    for batch in batches(analyses, lambda analysis: len(analysis.text) + 1, _BATCH_CHARACTERS):
        texts = [stretches(analysis) for analysis in batch]
        words = (word for text in texts for stretch in text for word in stretch)
        surfaces = list(dict.fromkeys(each.surface for word in words for each in (word, *word.members)))
        alone = {each.text: _terms(stretches(each), {})[0] for each in analyzer.analyze_many(surfaces)}
        for text in texts:
            terms, pairs = _terms(text, alone)
            if always_pairs or len({term.position for term in terms}) >= _LEAST_FOR_PAIRS:
                terms += pairs
            yield sorted(terms, key=lambda term: term.position)


def _terms(text: Sequence[Sequence[Word]], alone: Mapping[str, list[Term]]) -> tuple[list[Term], list[Term]]:
    """The terms of the words, and those of the pairs."""
    terms, pairs, position = list[Term](), list[Term](), 0
    for stretch in text:
        row: list[Term] = []
        for word in stretch:
            parts = _parts(word, position + len(row))
            row += parts
            terms += parts + _others(word, parts, alone)
        pairs += [Term(f"{a.term}_{b.term}", a.start, b.end, a.position, is_pair=True) for a, b in pairwise(row)]
        position += len(row)
    return terms, pairs


def _parts(word: Word, position: int) -> list[Term]:
    """A part that is not among the word's characters, as the 卵 of たまごやき, has the whole word's offsets."""
    parts = fold(word.spelling)
    if len(parts) == 1:
        return [Term(parts[0].term, word.start, word.end, position)]
    if [part.term for part in fold(word.surface)] == [part.term for part in parts]:
        parts = fold(word.surface)
    terms, searched = [], 0
    characters = "".join(character.lower()[0] for character in word.surface)
    for number, part in enumerate(parts, position):
        if (found := characters.find(part.written, searched)) < 0:
            terms.append(Term(part.term, word.start, word.end, number))
        else:
            searched = found + len(part.written)
            terms.append(Term(part.term, word.start + found, word.start + searched, number))
    return terms


def _heads(word: Word, parts: Sequence[Term]) -> Iterator[Term]:
    for term, part in zip(parts, fold(word.spelling), strict=True):
        if head := part.head:
            is_written_so = word.surface.endswith(head.written, 0, term.end - word.start)
            yield term._replace(term=head.term, start=term.end - len(head.written) if is_written_so else term.start)


def _others(word: Word, parts: Sequence[Term], alone: Mapping[str, list[Term]]) -> list[Term]:
    """The heads of the word's parts, its members' terms, and the terms that it and its members have alone."""
    found = [*_heads(word, parts), *(term for member in word.members for term in _parts(member, 0))]
    for each in (word, *word.members):
        for term in alone.get(each.surface, ()):
            found.append(term._replace(start=each.start + term.start, end=each.start + term.end))
    others, seen = [], {part.term for part in parts}
    for term in found:
        if term.term not in seen:
            seen.add(term.term)
            within = next((part for part in parts if term.start < part.end), parts[-1])
            others.append(term._replace(position=within.position))
    return others
