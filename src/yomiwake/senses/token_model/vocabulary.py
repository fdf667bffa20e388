"""What the model knows: the features that it has an embedding for, and each word's labels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Self

import numpy as np
import orjson
from numpy.typing import NDArray

from yomiwake.senses.token_model.dictionary import DICTIONARY_FEATURES, dictionary_features

Ids = NDArray[np.int64]
FEATURES_PER_TOKEN = 11 + DICTIONARY_FEATURES


@dataclass(frozen=True)
class Vocabulary:
    """A *form* is a token as written. A *word* is what owns a set of labels: the lemma, or else the form itself."""

    features: list[str]
    """Feature ``i`` has id ``i + 1``; 0 stands for any other."""
    labels: dict[str, list[str]]
    """Each word's labels, the most frequent first."""
    hints: dict[str, str]
    """Each word's most frequent hint in training, such as ``動詞-一般/連用形-一般``."""

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**orjson.loads(path.read_bytes()))

    @cached_property
    def choices(self) -> dict[str, range]:
        """For each word with several labels, the ids of its (word, label) pairs. They start at 1, as 0 is padding."""
        sizes = {word: len(labels) for word, labels in self.labels.items() if len(labels) > 1}
        starts = accumulate(sizes.values(), initial=1)
        return {word: range(start, start + size) for (word, size), start in zip(sizes.items(), starts, strict=False)}

    def encode(self, forms: Sequence[str], words: Sequence[str]) -> Ids:
        """One sentence's feature ids, ``(tokens, FEATURES_PER_TOKEN)``."""
        id_of = self._ids.get
        ids = [id_of(name, 0) for name in self._feature_names(forms, words)]
        return np.array(ids, dtype=np.int64).reshape(-1, FEATURES_PER_TOKEN)

    def candidates(self, words: Iterable[str]) -> Ids:
        """The choices of ambiguous words, ``(words, most choices)``, padded with 0."""
        choices = [self.choices[word] for word in words]
        starts = np.array([choice.start for choice in choices], dtype=np.int64)[:, None]
        sizes = np.array([len(choice) for choice in choices], dtype=np.int64)[:, None]
        steps = np.arange(sizes.max(initial=2))
        return np.where(steps < sizes, starts + steps, 0)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.features, start=1)}

    def _feature_names(self, forms: Sequence[str], words: Sequence[str]) -> Iterator[str]:
        for before, form, after, word in zip(["", *forms], forms, [*forms[1:], ""], words, strict=False):
            yield f"form {form}"
            yield from self._remembered(word)
            yield f"word {word}" if word != form else ""
            yield f"first {form[:1]}"
            yield f"last {form[-1:]}"
            yield f"last two {form[-2:]}" if len(form) > 2 else ""
            yield f"length {min(len(form), 5)}"
            yield f"before {before}\t{form}"
            yield f"after {form}\t{after}"
            yield from dictionary_features(form)

    def _remembered(self, word: str) -> tuple[str, str, str]:
        """Words too rare for an embedding of their own share these with words like them."""
        if word not in self.labels:
            return "", "", ""
        major, _, minor = self.hints[word].partition("/")
        return f"usually {self.labels[word][0]}", f"hint {major}", f"second hint {minor}"
