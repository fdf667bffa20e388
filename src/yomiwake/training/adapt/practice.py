"""Makes passages to learn from. Corrections show a word in a few places, and never where it keeps its reading."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, compress
from random import Random
from typing import NamedTuple

from yomiwake.analyzer import Analyzer
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.lexicon.conjugation import stem_of
from yomiwake.lexicon.entry import Entry
from yomiwake.morpheme import NAME_TAGS
from yomiwake.readings.numerals import SIGNS
from yomiwake.text.kana import has_kanji
from yomiwake.training.adapt.earlier import EarlierField
from yomiwake.training.adapt.field import (
    ALL_FOLDS,
    FIRST_RIVAL,
    FOLDS,
    NO_SCORES,
    FieldScores,
    Meanings,
    Token,
    content_words,
)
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
    counter_examples: list[Passage]
    """Those of ``corrected`` that show a corrected word with another reading."""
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
    earlier_words: list[Passage]
    """The words of earlier fields, with their everyday readings, in this field's sentences."""
    in_rivals: list[Passage]
    """The words of this field and of a rival, in sentences that score for the rival, as the parent reads them."""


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
        self._field = [each._replace(scores=at % FOLDS) for at, each in enumerate(corrections.of_the_field())]
        self._count = _PER_SENTENCE * max(len(self._field), _FEWEST_SENTENCES)
        self._holding = {choice: self._holders(choice[0]) for choice in corrections.taught}
        self._in_field_only = set(filter(self._has_everyday_reading, corrections.taught))
        self._places: dict[str, list[tuple[str, Token]]] = defaultdict(list)
        """Where each noun stands in the everyday sentences. A mere phrase is too easily told from the field's."""
        for text, tokens in everyday.items():
            for token in tokens if text.endswith("。") else ():
                if token.is_lone_noun:
                    self._places[token.spelling].append((text, token))

    def compose(
        self,
        unlabelled: Sequence[str],
        parent: Analyzer,
        field: FieldScores,
        *,
        earlier: Sequence[EarlierField],
        rivals: Sequence[EarlierField],
    ) -> Practice:
        """``rivals`` are those of the ``earlier`` fields that are not this same field, taught in an earlier round."""
        holding = list(dict.fromkeys(text for texts in self._holding.values() for text in texts))
        nouns, half = self._movable_nouns(), self._count // 2
        plain, moved = self._sample(self._everyday, half), list(self._in_everyday_sentences(nouns, 3 * half))
        in_field = self._field + list(self._in_field(nouns, self._count))
        made = in_field + list(map(self._after_the_field, moved[::3]))
        strengths = field.strengths([each.text for each in made], [each.scores for each in made])
        is_strong = [strength >= _LEAST_STRENGTH for strength in strengths]
        kept_as_they_are = self._with_grammar_labelled(self._sample(holding, half) + plain[::2], parent)
        return Practice(
            corrected=self._corrections.passages,
            counter_examples=self._corrections.counter_examples(),
            in_field=list(compress(made, is_strong)),
            unscored=[self._as_everyday(each)._replace(scores=NO_SCORES) for each in compress(in_field, is_strong)],
            out_of_field=list(map(self._as_everyday, moved)),
            holding=[Passage(text, is_everyday=True) for text in holding],
            unchanged=[
                *(Passage(text, is_everyday=True) for text in plain),
                *map(Passage, self._sample(unlabelled, self._count)),
                *(self._after_the_field(each)._replace(scores=ALL_FOLDS) for each in kept_as_they_are),
            ],
            earlier_words=list(self._with_earlier_words(earlier, rivals)),
            in_rivals=list(self._in_rivals(nouns, rivals)),
        )

    def _holders(self, entry: Entry) -> list[str]:
        stem = stem_of(entry.surface, entry.conj_type or "", entry.conj_form or "") or entry.surface
        return self._sample([text for text in self._everyday if stem in text], _MOST_HOLDING)

    def _movable_nouns(self) -> list[Choice]:
        """One for each label, so that a word gets practice by how often it was corrected."""
        choices = [label.choice for passage in self._field for label in passage.labels]
        times, surface_times = Counter(choices), Counter(choice[0].surface for choice in choices)
        taught = _nouns(choice for choice in choices if choice in self._taught)
        return [choice for choice in taught if times[choice] >= _LEAST_SHARE * surface_times[choice[0].surface]]

    def _in_field(self, nouns: list[Choice], count: int) -> Iterator[Passage]:
        movable = set(self._movable_nouns())
        hosts = [each for each in self._field if len(each.text) <= _LONGEST_HOST] or self._field
        tokens = content_words(host.text for host in hosts)
        for choice in self._random.choices(nouns, k=count) if nouns else ():
            number = self._random.randrange(len(hosts))
            of_corrected = [label[:2] for label in hosts[number].labels if label.choice in movable]
            of_nouns = [token[:2] for token in tokens[number] if token.is_lone_noun]
            if places := (self._random.random() < _SAME_PLACE_RATE and of_corrected) or of_nouns or of_corrected:
                yield hosts[number].replaced(*self._random.choice(places), choice[0].surface, choice)

    def _with_earlier_words(self, earlier: Sequence[EarlierField], rivals: Sequence[EarlierField]) -> Iterator[Passage]:
        """A rival's word is labelled with its other readings, since the parent model may use the rival's here."""
        surfaces = {choice[0].surface for choice in self._taught}
        nouns = _nouns(choice for field in earlier for choice in field.words if choice[0].surface not in surfaces)
        relabelled: dict[Choice, Choice] = dict.fromkeys(nouns, ())
        relabelled |= {
            choice: self._read_otherwise(choice) for rival in rivals for choice in rival.words if choice in relabelled
        }
        for passage in self._in_field(nouns, self._count):
            scores = self._random.choice((passage.scores, ALL_FOLDS))  # The higher the scores, the likelier a mix-up.
            labels = (each._replace(choice=relabelled.get(each.choice, each.choice)) for each in passage.labels)
            yield Passage(passage.text, tuple(each for each in labels if each.choice), is_everyday=True, scores=scores)

    def _read_otherwise(self, choice: Choice) -> Choice:
        listed = self._lexicon.lookup(choice[0].surface)
        return tuple(each for each in listed if each.reading != choice[0].reading and _is_everyday(each))

    def _in_rivals(self, nouns: list[Choice], rivals: Sequence[EarlierField]) -> Iterator[Passage]:
        for table, rival in enumerate(rivals, FIRST_RIVAL):
            count, unlabelled = self._count // (2 * len(rivals)), self._in_field_only.union(rival.words)
            for passage in chain(self._in_field(nouns, count), self._in_field(_nouns(rival.words), count)):
                yield _left_to_parent(passage, unlabelled)._replace(scores=table)

    def _as_everyday(self, passage: Passage) -> Passage:
        return _left_to_parent(passage, self._in_field_only)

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
        others = [entry for entry in self._lexicon.lookup(surface) if entry not in choice]
        is_listed = any(map(_is_everyday, others))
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


def _is_everyday(entry: Entry) -> bool:
    """Not a name, nor an entry whose reading the dictionary lacks."""
    return entry.subpos not in NAME_TAGS and not has_kanji(entry.reading)


def _nouns(choices: Iterable[Choice]) -> list[Choice]:
    return [choice for choice in choices if any(entry.pos == "名詞" for entry in choice)]


def _left_to_parent(passage: Passage, words: Collection[Choice]) -> Passage:
    """The passage without its labels for ``words``, so that they are read as the parent model reads them."""
    kept = (label for label in passage.labels if label.choice not in words)
    return passage._replace(labels=tuple(kept), is_everyday=True)
