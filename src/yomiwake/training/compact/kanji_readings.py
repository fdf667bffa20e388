"""Learns how each kanji is read, by aligning dictionary words with their readings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import prod

from yomiwake.engines.compact.decoding.speller import contexts
from yomiwake.lexicon.entry import Entry
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana

Alignment = tuple[tuple[int, str], ...]
"""The position and reading of each kanji in a word."""

_NEVER_FIRST = "ぁぃぅぇぉっゃゅょんー"
_LONGEST_WORD, _LONGEST_PIECE, _MOST_ALIGNMENTS, _ROUNDS = 5, 4, 24, 3


def learn_kanji_readings(entries: Iterable[Entry]) -> dict[str, str]:
    """The speller's table: the commonest reading in each context, where a wider context would not give it anyway."""
    pairs = dict.fromkeys(
        (entry.surface, entry.reading)
        for entry in entries
        if entry.conj_form in (None, "基本形", "基本連用形", "語幹")
        and len(entry.surface) <= _LONGEST_WORD
        and has_kanji(entry.surface)
        and is_kana(entry.reading)
    )
    aligned = [(word, list(islice(_alignments(word, reading, 0), _MOST_ALIGNMENTS))) for word, reading in pairs]
    aligned = [(word, options) for word, options in aligned if options]

    weights: dict[tuple[str, str], float] = defaultdict(lambda: 1.0)
    for _ in range(_ROUNDS):  # Expectation maximisation.
        expected: dict[tuple[str, str], float] = defaultdict(float)
        for word, options in aligned:
            scores = [prod(weights[word[index], piece] for index, piece in option) for option in options]
            for option, score in zip(options, scores, strict=True):
                for index, piece in option:
                    expected[word[index], piece] += score / sum(scores)
        weights = expected

    votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for word, options in aligned:
        for index, piece in max(options, key=lambda option: prod(weights[word[i], piece] for i, piece in option)):
            keys = contexts(word, index)
            for level in range(len(keys)):
                votes[keys[level:]][piece] += 1
    table: dict[str, str] = {}
    for keys in sorted(votes, key=len):
        piece = votes[keys].most_common(1)[0][0]
        if piece != next(filter(None, map(table.get, keys[1:])), None):
            table[keys[0]] = piece
    return table


def _alignments(word: str, reading: str, index: int) -> Iterator[Alignment]:
    if index == len(word):
        if not reading:
            yield ()
    elif not has_kanji(word[index]):
        if reading[:1] == to_hiragana(word[index]):
            yield from _alignments(word, reading[1:], index + 1)
    elif reading and reading[0] not in _NEVER_FIRST:
        for length in range(1, min(_LONGEST_PIECE, len(reading)) + 1):
            for rest in _alignments(word, reading[length:], index + 1):
                yield (index, reading[:length]), *rest
