"""All that a design names, for one lattice."""

from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.lexicon import Counts
from yomiwake.engines.compact.candidates.profiles import COLUMNS, profile_tags
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.features.entries import entry_features, entry_spellings
from yomiwake.engines.compact.features.evidence import Evidence
from yomiwake.engines.compact.features.text import Characters, text_features, text_spellings
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.lexicon.entry import Tags
from yomiwake.support.arrays import Ints


class Features(NamedTuple):
    """A row for each character, or for each entry."""

    hashes: Hashes
    spellings: Hashes
    """Of the words whose pretrained vectors go with it."""


def describe_lattice(design: Design, lattice: Lattice) -> tuple[Features, Ints]:
    """The features of its characters, and the evidence on its candidates."""
    evidence = Evidence(lattice)
    text = Characters(lattice, evidence)
    features = Features(text_features(design.text_features, text), text_spellings(design.text_vectors, text))
    return features, evidence.combinations(design.evidence)


def describe_entries(design: Design, profiles: Hashes, counts: Counts | None) -> Features:
    hashes = entry_features(design.entry_features, profiles, counts)
    return Features(hashes, entry_spellings(design.entry_vectors, profiles))


def describe_tags_and_no_word(design: Design, tags: list[Tags]) -> Features:
    """The slots that follow a lattice's own: one for each of the open tags, and an empty one last."""
    return describe_entries(design, np.concatenate([profile_tags(tags), np.zeros((1, COLUMNS), np.uint32)]), None)
