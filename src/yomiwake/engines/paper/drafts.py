"""Guesses at what the model will write, so that one pass can read several tokens."""

from itertools import accumulate

from yomiwake.engines.paper.constraint import State
from yomiwake.engines.paper.vocabulary import Vocabulary
from yomiwake.engines.paper.words import Words

_LONGEST_WORD = 4
"""In tokens."""


class Drafter:
    """Expects a surface to repeat the input's tokens as far as the longest listed word, and then the lexicon's line."""

    def __init__(self, text: str, vocabulary: Vocabulary, words: Words) -> None:
        self._text, self._words = text, words
        tokens = vocabulary.encode(text)
        bounds = list(accumulate(map(vocabulary.width, tokens), initial=0))
        self._token_at = dict(zip(bounds, tokens, strict=False))
        self._word_end: dict[int, int] = {}
        for index, start in enumerate(bounds[:-1]):
            ends = bounds[index + 1 : index + 1 + _LONGEST_WORD]
            self._word_end[start] = next((end for end in ends[:0:-1] if words.lists(text[start:end])), ends[0])

    def next_token(self, state: State) -> int | None:
        start, cursor, _, _, labels = state
        if not labels and cursor < self._word_end.get(start, start + 1):
            return self._token_at.get(cursor)
        return self._words.guess(self._text[start:cursor], labels)
