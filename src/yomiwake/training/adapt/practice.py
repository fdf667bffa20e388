"""Makes passages to learn from. Corrections show a word in a few places, and never where it keeps its reading."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from random import Random
from typing import NamedTuple

from yomiwake.analyzer import Analyzer
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.lexicon.conjugation import stem_of
from yomiwake.lexicon.entry import Entry
from yomiwake.morpheme import NAME_TAGS
from yomiwake.readings.numerals import SIGNS
from yomiwake.text.kana import has_kanji
from yomiwake.training.adapt.field import ALL_FOLDS, FOLDS, NO_SCORES, FieldScores, Meanings, Token, content_words
from yomiwake.training.adapt.labels import Corrections
from yomiwake.training.adapt.passages import Choice, Label, Passage

_PER_SENTENCE = 24
"""How many passages of each made kind there are for a corrected sentence."""
_FEWEST_SENTENCES = 20
_SAME_PLACE_RATE = 0.6
"""How often a corrected word is set in the place of a corrected word, rather than of any noun."""
_NEAREST_NOUNS = 40
_LEAST_SHARE = 0.75
"""Of its surface's labels in the field, a word needs this share to be set in other sentences of the field."""
_MOST_HOLDING = 300
"""Of the everyday sentences that hold a corrected surface."""
_LONGEST_HOST = 80
_LEAST_STRENGTH = 2.5
"""A passage that looks less like the field would teach the corrected reading for everyday text."""


class Practice(NamedTuple):
    """Each batch draws on every kind."""

    corrected: list[Passage]
    in_field: list[Passage]
    """Corrected words in the field's other sentences."""
    unscored: list[Passage]
    """Those again, with no sign of the field and the parent's readings. Only the scores tell the two kinds apart."""
    out_of_field: list[Passage]
    """The same words in everyday sentences, in place of other nouns."""
    holding: list[Passage]
    """The everyday sentences that hold them already."""
    unchanged: list[Passage]
    """Text in and out of the field, in which the parent model's choices must stay."""


def field_passages(corrections: Corrections) -> list[Passage]:
    """Those with a corrected word. The others may be the user's examples of everyday use."""
    taught = set(corrections.taught)
    found = [each for each in corrections.passages if any(label.choice in taught for label in each.labels)]
    return [passage._replace(scores=number % FOLDS) for number, passage in enumerate(found)]


class Composer:
    def __init__(
        self,
        corrections: Corrections,
        everyday: dict[str, list[Token]],
        lexicon: Lexicon,
        meanings: Meanings,
        seed: int,
    ) -> None:
        """``everyday`` has the content words of each everyday sentence."""
        self._corrections, self._taught, self._everyday = corrections, set(corrections.taught), list(everyday)
        self._lexicon, self._meanings, self._random = lexicon, meanings, Random(seed)
        self._field = field_passages(corrections)
        self._count = _PER_SENTENCE * max(len(self._field), _FEWEST_SENTENCES)
        self._holding = {choice: self._holders(choice[0]) for choice in corrections.taught}
        self._in_field_only = set(filter(self._has_everyday_reading, corrections.taught))
        self._places: dict[str, list[tuple[str, Token]]] = defaultdict(list)
        """Where each noun stands in the everyday sentences. A mere phrase is too easily told from the field's."""
        for text, tokens in everyday.items():
            for token in tokens if text.endswith("。") else ():
                if token.is_lone_noun:
                    self._places[token.spelling].append((text, token))

    def compose(self, unlabelled: Sequence[str], parent: Analyzer, field: FieldScores) -> Practice:
        holding = list(dict.fromkeys(text for texts in self._holding.values() for text in texts))
        nouns, half = self._movable_nouns(), self._count // 2
        plain, moved = self._sample(self._everyday, half), list(self._in_everyday_sentences(nouns, 3 * half))
        in_field = self._field + list(self._in_field(nouns))
        made = in_field + list(map(self._after_the_field, moved[::3]))
        strengths = field.strengths([each.text for each in made], [each.scores for each in made])
        is_strong = [strength >= _LEAST_STRENGTH for strength in strengths]
        kept_as_they_are = self._with_grammar_labelled(self._sample(holding, half) + plain[::2], parent)
        return Practice(
            corrected=self._corrections.passages,
            in_field=list(compress(made, is_strong)),
            unscored=[self._as_everyday(each)._replace(scores=NO_SCORES) for each in compress(in_field, is_strong)],
            out_of_field=list(map(self._as_everyday, moved)),
            holding=[Passage(text, is_everyday=True) for text in holding],
            unchanged=[
                *(Passage(text, is_everyday=True) for text in plain),
                *map(Passage, self._sample(unlabelled, self._count)),
                *(self._after_the_field(each)._replace(scores=ALL_FOLDS) for each in kept_as_they_are),
            ],
        )

    def _holders(self, entry: Entry) -> list[str]:
        stem = stem_of(entry.surface, entry.conj_type or "", entry.conj_form or "") or entry.surface
        return self._sample([text for text in self._everyday if stem in text], _MOST_HOLDING)

    def _movable_nouns(self) -> list[Choice]:
        """One for each label, so that a word gets practice by how often it was corrected."""
        choices = [label.choice for passage in self._field for label in passage.labels]
        times, surface_times = Counter(choices), Counter(choice[0].surface for choice in choices)
        return [
            choice
            for choice in choices
            if choice in self._taught
            and any(entry.pos == "名詞" for entry in choice)
            and times[choice] >= _LEAST_SHARE * surface_times[choice[0].surface]
        ]

    def _in_field(self, nouns: list[Choice]) -> Iterator[Passage]:
        movable, hosts = set(nouns), [each for each in self._field if len(each.text) <= _LONGEST_HOST] or self._field
        tokens = content_words(host.text for host in hosts)
        for choice in self._random.choices(nouns, k=self._count) if nouns else ():
            number = self._random.randrange(len(hosts))
            of_corrected = [label[:2] for label in hosts[number].labels if label.choice in movable]
            of_nouns = [token[:2] for token in tokens[number] if token.is_lone_noun]
            if places := (self._random.random() < _SAME_PLACE_RATE and of_corrected) or of_nouns or of_corrected:
                yield hosts[number].replaced(*self._random.choice(places), choice[0].surface, choice)

    def _as_everyday(self, passage: Passage) -> Passage:
        kept = (label for label in passage.labels if label.choice not in self._in_field_only)
        return passage._replace(labels=tuple(kept), is_everyday=True)

    def _after_the_field(self, passage: Passage) -> Passage:
        """The passage as the second half of a sentence of the field."""
        host = self._random.choice(self._field)
        head = host.text[:_LONGEST_HOST].removesuffix("。")
        labels = [label for label in host.labels if label.end <= len(head)]
        labels += [Label(start + len(head) + 1, end + len(head) + 1, choice) for start, end, choice in passage.labels]
        return Passage(f"{head}、{passage.text}", tuple(labels), scores=host.scores)

    def _in_everyday_sentences(self, nouns: list[Choice], count: int) -> Iterator[Passage]:
        """Half stand in place of a noun of like meaning, since that is where the word itself would stand."""
        if not self._places or not nouns:
            return
        spellings = list(self._places)
        vectors = self._meanings(spellings)
        for choice, times in Counter(self._random.choices(nouns, k=count)).items():
            likeness = vectors @ self._meanings([choice[0].surface])[0]
            nearest = [spellings[each] for each in likeness.argsort()[-_NEAREST_NOUNS:] if likeness[each] > 0]
            for turn in range(times):
                replaced = self._random.choice(nearest if nearest and turn % 2 else spellings)
                text, token = self._random.choice(self._places[replaced])
                yield Passage(text).replaced(token.start, token.end, choice[0].surface, choice)

    def _has_everyday_reading(self, choice: Choice) -> bool:
        """Otherwise it is a name or a term that the parent model simply does not know, and is right everywhere."""
        surface = choice[0].surface
        rivals = [entry for entry in self._lexicon.lookup(surface) if entry not in choice]
        is_listed = any(entry.subpos not in NAME_TAGS and not has_kanji(entry.reading) for entry in rivals)
        return is_listed or bool(self._holding[choice]) or surface[0] in SIGNS

    def _with_grammar_labelled(self, texts: list[str], parent: Analyzer) -> Iterator[Passage]:
        """Even in the field, 中 is read as before in 食事中 and 箱の中."""
        surfaces = {choice[0].surface for choice in self._taught}
        for analysis in parent.analyze_many(texts):
            labels = []
            for word in analysis.morphemes:
                if word.surface in surfaces and (word.pos in ("接頭辞", "接尾辞") or word.subpos == "副詞的名詞"):
                    listed = self._lexicon.lookup(word.surface)
                    if choice := tuple(entry for entry in listed if entry.reading == word.reading):
                        labels.append(Label(word.start, word.end, choice))
            yield Passage(analysis.text, tuple(labels))

    def _sample(self, texts: Sequence[str], most: int) -> list[str]:
        return self._random.sample(texts, min(most, len(texts)))
