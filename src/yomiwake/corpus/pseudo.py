"""Pseudo-data: sentences whose kanji words are respelled in kana, and keep the kanji word's canonical form."""

from collections.abc import Iterable, Mapping
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from yomiwake.annotation import Sentence, Word
from yomiwake.corpus.settings import PseudoSettings
from yomiwake.lexicon.canonical import Dictionary
from yomiwake.text.kana import has_kanji

Kind = Literal["nouns", "inflected"]
_KINDS: dict[tuple[str, str | None], Kind] = {
    ("名詞", "普通名詞"): "nouns",
    ("名詞", "サ変名詞"): "nouns",
    ("動詞", None): "inflected",
    ("形容詞", None): "inflected",
}


class Respelling(NamedTuple):
    word: Word
    kind: Kind
    ambiguous: bool
    """Whether another word of its kind has the same kana."""


class Respeller:
    """Each sentence has its own random stream, so its copies do not depend on the rest of the data."""

    def __init__(self, dictionary: Dictionary, settings: PseudoSettings) -> None:
        self._dictionary, self._settings = dictionary, settings
        self._respelling = cache(self._respell)

    def copies(self, sentence: Sentence) -> list[Sentence]:
        """The copies to train on, or none if no word is eligible.

        The first respells one word, as in the paper: an ambiguous noun if there is one.
        The others share out the remaining words, and never respell two neighbours.
        """
        random = self._random(sentence, "train")
        rate = self._settings.unambiguous_rate
        eligible = {at: new for at, new in self._options(sentence).items() if new.ambiguous or random.random() < rate}
        if not eligible:
            return []
        order = random.sample(sorted(eligible), len(eligible))
        first = max(order, key=lambda at: (eligible[at].kind == "nouns", eligible[at].ambiguous))
        hands: list[set[int]] = [set() for _ in range(self._settings.copies - 1)]
        for at in sorted(eligible.keys() - {first}):
            free = [hand for hand in random.sample(hands, len(hands)) if at - 1 not in hand]
            if free:
                min(free, key=len).add(at)
        return [_replaced(sentence, hand or {random.choice(order)}, eligible) for hand in ({first}, *hands)]

    def probes(self, sentences: Iterable[Sentence], kind: Kind) -> list[Sentence]:
        """A copy of each sentence that has an ambiguous word of this kind, with one such word respelled."""
        probes = []
        for sentence in sentences:
            options = self._options(sentence)
            if places := [at for at, new in options.items() if new.kind == kind and new.ambiguous]:
                probes.append(_replaced(sentence, {self._random(sentence, kind).choice(places)}, options))
        return probes

    def _random(self, sentence: Sentence, purpose: str) -> Random:
        return Random(f"{self._settings.seed} {purpose} {sentence.corpus} {sentence.id}")

    def _options(self, sentence: Sentence) -> dict[int, Respelling]:
        return {at: new for at, word in enumerate(sentence.words) if (new := self._respelling(word))}

    def _respell(self, word: Word) -> Respelling | None:
        """The word in kana, if it is one known word and the dictionary lists its reading as a spelling of it."""
        kind = _KINDS.get((word.pos, word.subpos))
        if not kind or not has_kanji(word.surface) or len(word.canonicals) != 1:
            return None
        kana = word.readings[0]
        rivals = [e for e in self._dictionary.lookup(kana) if e.canonical and _KINDS.get((e.pos, e.subpos)) == kind]
        for entry in rivals:
            if (entry.canonical,) == word.canonicals and entry.tags == word[4:8] and not has_kanji(entry.surface):
                respelled = word._replace(surface=kana, readings=(kana,), lemma=entry.lemma, respelled=True)
                return Respelling(respelled, kind, any(rival.canonical != entry.canonical for rival in rivals))
        return None


def _replaced(sentence: Sentence, places: set[int], options: Mapping[int, Respelling]) -> Sentence:
    words = (options[at].word if at in places else word for at, word in enumerate(sentence.words))
    return sentence._replace(words=tuple(words))
