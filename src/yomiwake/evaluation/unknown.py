"""Accuracy on words that no lexicon holds."""

from collections.abc import Callable, Iterable, Sequence

from yomiwake.annotation import Sentence, Word
from yomiwake.evaluation.judge import Judged, plain_reading
from yomiwake.evaluation.scores import accuracy
from yomiwake.lexicon.entry import Entry
from yomiwake.text.kana import to_narrow


class Vocabulary:
    """The words of a dictionary and of the training sentences, by surface, reading and part of speech."""

    def __init__(self, lookup: Callable[[str], list[Entry]], train: Iterable[Sentence]) -> None:
        self._lookup = lookup
        words = {word for sentence in train for word in sentence.words}
        self._trained = {key for word in words for key in _keys(word)}

    def __contains__(self, word: Word) -> bool:
        keys = _keys(word)
        listed = ((e.surface, plain_reading(e.reading), e.pos) for e in self._lookup(to_narrow(word.surface)))
        return not (keys.isdisjoint(self._trained) and keys.isdisjoint(listed))


def outside_lexicon(judged: Sequence[Judged], vocabulary: Vocabulary) -> dict[str, float]:
    """Recall on the annotated words that the vocabulary lacks, whatever the model made of them."""
    pairs = (pair for each in judged for pair in zip(each.sentence.words, each.of_gold, strict=True))
    return accuracy([verdict for word, verdict in pairs if word not in vocabulary])


def generated(judged: Sequence[Judged]) -> dict[str, float]:
    """Precision of the words whose labels the model generated."""
    pairs = (pair for each in judged for pair in zip(each.morphemes, each.of_found, strict=True))
    return accuracy([verdict for morpheme, verdict in pairs if not morpheme.known])


def _keys(word: Word) -> set[tuple[str, str, str]]:
    return {(to_narrow(word.surface), plain_reading(reading), word.pos) for reading in word.readings}
