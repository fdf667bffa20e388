"""Lattices that depend on no trained model."""

from functools import cache
from pathlib import Path

import numpy as np

from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.lexicon import Counts, Lexicon
from yomiwake.engines.compact.candidates.profiles import SENSE, SURFACE, WORD, profile_entries, senses_of
from yomiwake.engines.compact.candidates.sources import corpus_source, pack_words
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.hashing import HashSet, hash_pairs, hash_texts
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Phrasebook, Shape, pack_listings
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import jumandic_table
from yomiwake.support.params import load_params
from yomiwake.text.pieces import Piece

CURRENT = Design.for_training(load_params(Path(__file__).parents[2] / "params.yaml")["models.compact.design"])
_CORPUS_WORD = Entry("モフリンガー", "もふりんがー", "モフリンガー", None, "名詞", "普通名詞", None, None)
_LISTINGS = [
    ("方", "ほう", Commonness.BASIC, Shape.WORD),
    ("方", "かた", Commonness.COMMON, Shape.WORD),
    ("佐伯", "さ|えき", Commonness.UNLISTED, Shape.WORD, 5),
    ("今夏", "こん|か", Commonness.ORDINARY, Shape.TWO_KANJI),
    ("今夏", "いま|なつ", Commonness.SECONDARY, Shape.TWO_KANJI),
    ("京都", "きょう|と", Commonness.COMMON, Shape.TWO_KANJI),
    ("この後", "こ|の|あと", Commonness.ORDINARY, Shape.WITH_KANA),
    ("後半生", "こう|はん|せい", Commonness.ORDINARY, Shape.LONG),
    ("大掃除", "だい|ぞう|じ", Commonness.ORDINARY, Shape.LONG),
    ("雪景色", "ゆき|げしき|", Commonness.ORDINARY, Shape.LONG),
]


@cache
def _counts():
    seen = [
        _CORPUS_WORD,
        *(
            e
            for word in ["の", "に", "行った", "公園", "こうえん", "子ども", "会社", "方"]
            for e in jumandic_table().lookup(word)
        ),
    ]
    hashes = np.unique(profile_entries(to_columns(seen), np.zeros(len(seen)))[:, [WORD, SENSE, SURFACE]])
    return Counts(hashes, 1 + hashes % 7 * (hashes % 300))


def _collocations():
    return HashSet(np.sort(hash_pairs(senses_of(["公園/こうえん", "公園/こうえん"]), hash_texts(["行く", "児童"]))))


@cache
def _phrasebook():
    listings = [Listing(surface, tuple(pieces.split("|")), *traits) for surface, pieces, *traits in _LISTINGS]
    return Phrasebook(pack_listings(listings))


def lexicon_of(design):
    """With one corpus word, and made-up counts, collocations and listings for a few words."""
    corpus_words = corpus_source(pack_words([_CORPUS_WORD]), cached=False)
    return Lexicon(design.candidates, corpus_words, _counts(), _collocations(), _phrasebook())


def lattice_of(design, texts):
    return Lattice(Batch([Piece(text) for text in texts]), lexicon_of(design))
