"""Chooses among the tags that a line can have, by the words around it. The model itself writes no tags."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yomiwake.lexicon.columns import join_tags
from yomiwake.lexicon.entry import Tags

FILE = "tags.json"

Weights = Mapping[str, Mapping[str, float]]
"""For each feature of a word's place, how much it speaks for each set of tags, joined by commas."""


class Undecided(NamedTuple):
    """A word whose tags are yet to be chosen."""

    surface: str
    candidates: Sequence[Tags]
    """The commonest first."""


_EDGE = Undecided("", [("", None, None, None)])


def choose_tags(words: Sequence[Undecided], weights: Weights) -> list[Tags]:
    return [
        best_tags(word.candidates, features(words, place), weights) if word.candidates[1:] else word.candidates[0]
        for place, word in enumerate(words)
    ]


def best_tags(candidates: Sequence[Tags], features: Sequence[str], weights: Weights) -> Tags:
    """Where nothing speaks for any other, the commonest wins."""
    votes = [weights[feature] for feature in features if feature in weights]
    names = {tags: join_tags(tags) for tags in candidates}
    return max(candidates, key=lambda tags: sum(vote.get(names[tags], 0) for vote in votes))


def features(words: Sequence[Undecided], place: int) -> list[str]:
    """The neighbours' surfaces and commonest tags, alone and with the word's own surface. Bundles store these names."""
    around = {offset: words[place + offset] if 0 <= place + offset < len(words) else _EDGE for offset in range(-2, 3)}
    tags = {offset: join_tags(word.candidates[0]) for offset, word in around.items()}
    near = [f"{offset} {trait}" for offset in (-1, 1) for trait in (around[offset].surface, tags[offset])]
    far = [f"{offset} {tags[offset]}" for offset in (-2, 2)]
    both_sides = f"{tags[-1]} {tags[1]}"
    return [tags[0], *near, *(f"{around[0].surface}\t{feature}" for feature in ("", both_sides, *near, *far))]
