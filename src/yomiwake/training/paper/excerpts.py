"""Runs of whole words in place of sentences: short ones first, and now and then with a word of the dictionary."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from random import Random

from yomiwake.engines.paper.vocabulary import Vocabulary
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.lexicon.table import jumandic_table
from yomiwake.training.paper.sequences import RUNS, Words, line_tokens
from yomiwake.training.paper.settings import ExcerptSettings

_LENGTH_STEP = 32
"""The lengths of excerpts are multiples of this many target tokens: about three words."""
_FROM_SENTENCE_START = 0.5
"""The share of excerpts that begin where a sentence does."""
_RARE_COUNT = 20
"""A word that the sentences have more often than this is never swapped."""
_OPEN_CLASSES = ("名詞", "動詞", "形容詞", "副詞")


class Excerpts:
    """A dataset with a batch for each of ``steps``, which depends on nothing but the step and the seed.

    The sentences are read as one text, so every excerpt of a batch can be cut to one length, and little is padding.
    """

    def __init__(
        self, sentences: Sequence[Words], vocabulary: Vocabulary, settings: ExcerptSettings, steps: range, seed: int
    ) -> None:
        self._vocabulary, self._settings, self._steps, self._seed = vocabulary, settings, steps, seed
        self._words = list(chain(*sentences))
        self._starts = [0, *accumulate(map(len, sentences[:-1]))]
        self._stand_ins: dict[Entry, Sequence[Entry]] = {}
        if settings.dictionary_words:
            by_tags = _dictionary_words()
            rare = (word for word, count in Counter(self._words).items() if count <= _RARE_COUNT)
            self._stand_ins = {word: by_tags[word.tags] for word in rare if word.canonical and word.tags in by_tags}

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: int) -> dict[str, list[Words]]:
        step, settings = self._steps[index], self._settings
        random = Random(f"{self._seed} {step}")
        grown = min(1, step / settings.growth_steps) if settings.growth_steps else 1
        length = _LENGTH_STEP * random.randint(1, max(1, round(grown * settings.max_tokens / _LENGTH_STEP)))
        count = max(1, round(settings.batch_tokens / length))
        return {RUNS: [self._excerpt(length, random) for _ in range(count)]}

    def _excerpt(self, length: int, random: Random) -> Words:
        """As many words as fit in ``length`` target tokens, with the end of the output. There is at least one."""
        at_start = random.random() < _FROM_SENTENCE_START
        place = random.choice(self._starts) if at_start else random.randrange(len(self._words))
        words: list[Entry] = []
        while True:
            word = self._words[(place + len(words)) % len(self._words)]
            if word in self._stand_ins and random.random() < self._settings.dictionary_words:
                word = random.choice(self._stand_ins[word])
            length -= len(line_tokens(word, self._vocabulary))
            if words and length <= 0:
                return words
            words.append(word)


@cache
def _dictionary_words() -> Mapping[Tags, Sequence[Entry]]:
    """JumanDIC's content words in their canonical spelling. Their kana spellings are for pseudo-data to teach."""
    by_tags = defaultdict(list)
    for entry in jumandic_table():
        if entry.pos in _OPEN_CLASSES and (entry.canonical or "").startswith(f"{entry.lemma}/"):
            by_tags[entry.tags].append(entry._replace(semantics=""))
    return dict(by_tags)
