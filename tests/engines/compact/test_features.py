"""Stored models depend on what each name computes, so its arrays are pinned.

Never rewrite a released digest in ``stored/features.json``. A change needs a new name, which adds its own.
"""

import hashlib
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from support.lattices import CURRENT, lattice_of, lexicon_of

from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.rules import Rule
from yomiwake.engines.compact.design import FORMAT_1
from yomiwake.engines.compact.features.collocations import Known, collocation
from yomiwake.engines.compact.features.entries import ENTRY_FEATURES, ENTRY_VECTORS
from yomiwake.engines.compact.features.evidence import EVIDENCE
from yomiwake.engines.compact.features.inputs import describe_entries, describe_lattice, describe_tags_and_no_word
from yomiwake.engines.compact.features.text import TEXT_FEATURES, TEXT_VECTORS
from yomiwake.text.pieces import Piece

STORED = Path(__file__).parents[2] / "stored" / "features.json"
TEXTS = [
    "子どもとこうえんに行った方が、雪景色を楽しめるでしょう。",
    "御社の佐伯さんは今夏、高田馬場の株式会社でDVDを1,280枚売った!",
    "モフリンガーとケバブを食べながら、お祖母さんは狼狽えていた",
    "𠮟られた私は 3.5万円のXQZとcoffeeを㍿に頼み、大掃除等を何とか済ませた。",
    "方",
]
TAGS = [("名詞", "人名", None, None), ("動詞", None, "母音動詞", "タ形")]
OF_THE_PHRASEBOOK = ["phrase_reading", "phrase_shape", "commonness", "fame"]
OF_THE_STYLES = [
    *(Rule.OPEN_SPANS_WITHOUT_MECAB, Rule.OTHER_SPELLINGS, "style", "guess_fit"),
    *("script_and_spaces", "respelled_starts", "guessed_tags", "guessed_category"),
]
LATER = [Rule.PHRASEBOOK_READINGS, *OF_THE_PHRASEBOOK, *OF_THE_STYLES]
EVERY_NAME = replace(
    CURRENT,
    candidates=[rule for rule in Rule if rule not in (Rule.PUBLISHED_JUMANDIC, *LATER)],
    text_features=[name for name in TEXT_FEATURES if name not in LATER],
    text_vectors=list(TEXT_VECTORS),
    entry_features=list(ENTRY_FEATURES),
    entry_vectors=list(ENTRY_VECTORS),
    evidence=[[name for name in EVIDENCE if name not in LATER]],
)
PHRASEBOOK = replace(
    FORMAT_1,
    candidates=[*EVERY_NAME.candidates, Rule.PHRASEBOOK_READINGS],
    text_features=["character"],
    entry_features=["word"],
    evidence=[OF_THE_PHRASEBOOK],
)
STYLES = replace(
    PHRASEBOOK,
    candidates=[*(rule for rule in EVERY_NAME.candidates if rule != Rule.OPEN_SPANS), *OF_THE_STYLES[:2]],
    text_features=OF_THE_STYLES[4:],
    evidence=[OF_THE_STYLES[2:4]],
)
STYLED_TEXTS = [
    "こどもと こうえんに 行つた",
    "醫者はかう思ふでせう、ところ〴〵",
    "長ーい道具ばこ、うるせえ、安っ、さみい",
]
DESIGNS = {"format 1": FORMAT_1, "format 2": EVERY_NAME, "phrasebook": PHRASEBOOK, "styles": STYLES}
TABLES = {"text_features": TEXT_FEATURES, "entry_features": ENTRY_FEATURES, "evidence": EVIDENCE}


@cache
def lattice(label):
    if label == "styles":
        return Lattice(Batch([STYLES.as_seen(Piece(text)) for text in TEXTS + STYLED_TEXTS]), lexicon_of(STYLES))
    return lattice_of(DESIGNS[label], TEXTS)


def arrays(label):
    design, found = DESIGNS[label], lattice(label)
    evidence_names = [name for group in design.evidence for name in group]
    text, evidence = describe_lattice(replace(design, evidence=[[name] for name in evidence_names]), found)
    parts = describe_entries(design, found.profiles, found.lexicon.counts), describe_tags_and_no_word(design, TAGS)
    entry_hashes, entry_spellings = map(np.concatenate, zip(*parts, strict=True))
    tables = {
        "text_features": (design.text_features, text.hashes),
        "text_vectors": (design.text_vectors, text.spellings),
        "entry_features": (design.entry_features, entry_hashes),
        "entry_vectors": (design.entry_vectors, entry_spellings),
        "evidence": (evidence_names, evidence),
    }
    named = {f"{part} {name}": table[:, at] for part, (names, table) in tables.items() for at, name in enumerate(names)}
    candidates = found.candidates
    return named | {
        "candidates": np.stack([candidates.starts, candidates.ends, candidates.slots, candidates.sounds]),
        "combinations": describe_lattice(design, found)[1],
    }


def digests(label):
    return {
        name: hashlib.sha256(array.astype("<i8").tobytes()).hexdigest()[:16] for name, array in arrays(label).items()
    }


def changed(label):
    stored, found = json.loads(STORED.read_bytes())[label], digests(label)
    return {name for name in stored.keys() | found.keys() if stored.get(name) != found.get(name)}


@pytest.mark.parametrize("label", DESIGNS)
def test_every_name_computes_what_it_always_has(label):
    assert changed(label) == set()


@pytest.mark.parametrize(("part", "name"), [(part, name) for part, table in TABLES.items() for name in table])
def test_a_scrambled_feature_is_noticed(part, name, monkeypatch):
    feature = TABLES[part][name]
    compute = feature.compute or (lambda entries: entries.profiles[:, feature.column])
    scrambled = feature._replace(compute=lambda source: np.random.default_rng(0).permutation(compute(source)))
    monkeypatch.setitem(TABLES[part], name, scrambled)
    label = "phrasebook" if name in OF_THE_PHRASEBOOK else "styles" if name in OF_THE_STYLES else "format 2"
    assert f"{part} {name}" in changed(label)
    assert repr(name) not in str(FORMAT_1) or f"{part} {name}" in changed("format 1")


@pytest.mark.parametrize("name", TEXT_VECTORS)
def test_a_scrambled_vector_is_noticed(name, monkeypatch):
    compute = TEXT_VECTORS[name]
    monkeypatch.setitem(TEXT_VECTORS, name, lambda text: np.random.default_rng(0).permutation(compute(text)))
    assert changed("format 2") == {f"text_vectors {name}"}


def offered(label, surface):
    found, candidates = lattice(label), lattice(label).candidates
    start = found.batch.text.index(surface)
    tokens = ((candidates.starts == start) & (candidates.ends == start + len(surface))).nonzero()[0]
    listed = tokens[~found.is_open[candidates.slots[tokens]]]
    return {found.lent_reading(t) or found.lexicon[found.entries[candidates.slots[t]]].reading for t in listed}


@pytest.mark.parametrize(("surface", "reading"), [("御社", "おんしゃ"), ("今夏", "こんか"), ("狼狽えて", "うろたえて")])
def test_sudachis_words_are_entries_where_the_design_says_so(surface, reading):
    assert reading in offered("format 2", surface)
    assert reading not in offered("format 1", surface)


def test_older_okurigana_are_entries_of_the_usual_word():
    found = lattice_of(EVERY_NAME, ["机に置た"])
    entries = [found.lexicon[entry] for entry in found.entries[~found.is_open]]
    assert ("置た", "おいた", "置く", "置く/おく") in [entry[:4] for entry in entries]


@pytest.mark.parametrize(
    ("texts", "before", "after"),
    [
        (["児童こうえんへ行く"], Known.TOUCHING, Known.APART),
        (["児童のこうえん"], Known.APART, Known.NO),
        (["児童", "こうえん", "行く"], Known.NO, Known.NO),
        (["児童の大きなこうえんで遊ぶ"], Known.NO, Known.NO),
    ],
)
def test_a_collocation_speaks_for_one_homophone_within_its_piece(texts, before, after):
    found = lattice_of(EVERY_NAME, texts)
    values = {
        found.lexicon[found.entries[slot]].canonical: divmod(value, len(Known))
        for slot, value in zip(found.candidates.slots, collocation(found), strict=True)
        if not found.is_open[slot]
    }
    assert values["公園/こうえん"] == (before, after)
    assert values["講演/こうえん"] == (Known.NO, Known.NO)


def test_a_part_of_an_analysers_word_borrows_the_rest_of_its_reading():
    assert offered("format 1", "景色") >= {"けしき", "げしき"}
