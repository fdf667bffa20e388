"""Learns the weights of ``engines.paper.tagger``, as an averaged perceptron."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from yomiwake.engines.paper.lines import Line
from yomiwake.engines.paper.tagger import Weights, best_tags, features
from yomiwake.engines.paper.words import Words
from yomiwake.lexicon.columns import join_tags
from yomiwake.lexicon.entry import Entry

_EPOCHS = 2


def learn_tag_weights(sentences: Sequence[Sequence[Entry]], lexicon: Words) -> Weights:
    cases = []
    for sentence in sentences:
        words = [lexicon.undecided(Line(*word[:4])) for word in sentence]
        cases += [
            (word.candidates, features(words, place), sentence[place].tags)
            for place, word in enumerate(words)
            if word.candidates[1:]
        ]
    Random(0).shuffle(cases)
    cases *= _EPOCHS

    current: defaultdict[str, Counter[str]] = defaultdict(Counter)
    averaged: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for step, (candidates, present, right) in enumerate(cases):
        if (chosen := best_tags(candidates, present, current)) != right:
            share_left = 1 - step / len(cases)  # An update counts for as much of the run as it lasts.
            for name, change in ((join_tags(right), 1), (join_tags(chosen), -1)):
                for feature in present:
                    current[feature][name] += change
                    averaged[feature][name] += change * share_left
    return {feature: {name: round(vote, 2) for name, vote in votes.items()} for feature, votes in averaged.items()}
