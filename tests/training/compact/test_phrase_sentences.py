import numpy as np
from support import corpora
from support.compact import SETTINGS
from support.lattices import CURRENT, lattice_of

from yomiwake.annotation import Word
from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.features.evidence import Evidence
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.engines.compact.phrasebook.parse import find_phrases
from yomiwake.engines.compact.phrasebook.table import (
    Commonness,
    Listing,
    Phrasebook,
    Shape,
    listings_by_surface,
    pack_listings,
)
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.model import Architecture, CompactModel
from yomiwake.training.compact.phrase_sentences import phrase_sentences, unlisted_phrase_sentences

TANAKA = Word("田中", ("たなか",), "田中", (), "名詞", "人名", None, None)


def test_only_phrases_with_one_reading_and_well_known_names_are_taught():
    """The readings are made up, so that no analyser finds them easy."""
    listings = [
        Listing("大掃除", ("だい", "ぞう", "じ"), Commonness.ORDINARY, Shape.LONG),
        Listing("雪景色", ("せつ", "けい", "しょく"), Commonness.ORDINARY, Shape.LONG),
        Listing("雪景色", ("せっ", "け", "しき"), Commonness.ORDINARY, Shape.LONG),
        Listing("森林", ("もり", "ばやし"), Commonness.UNLISTED, Shape.WORD, 5),
        Listing("森林", ("しん", "りん"), Commonness.BASIC, Shape.TWO_KANJI),
        Listing("山川", ("やま", "せん"), Commonness.UNLISTED, Shape.WORD, 5),
        Listing("山川", ("さん", "せん"), Commonness.ORDINARY, Shape.TWO_KANJI),
    ]
    about_a_person = corpora.sentence("")._replace(words=(TANAKA, corpora.WORDS["が"]))
    phrase, name = phrase_sentences(
        [*corpora.sentences(20), about_a_person], listings_by_surface(pack_listings(listings)), 10
    )
    assert "大掃除" in phrase.text
    assert "だいぞうじ" in phrase.pronunciation
    assert (name.text, name.pronunciation) == ("山川が", "やませんが")


def test_an_uncommon_compound_is_also_taught_with_a_phrasebook_that_lacks_it():
    packed = pack_listings(
        [
            Listing("大掃除", ("だい", "ぞう", "じ"), Commonness.ORDINARY, Shape.LONG),
            Listing("雪景色", ("せつ", "けい", "しょく"), Commonness.COMMON, Shape.LONG),
        ]
    )
    (sentence,) = unlisted_phrase_sentences(corpora.sentences(20), listings_by_surface(packed), 10)
    assert "だいぞうじ" in sentence.pronunciation
    whole, batch = Phrasebook(packed), Batch([Piece("大掃除と雪景色")])
    found = (find_phrases(batch, each, batch.may_end).reading for each in (whole.without_uncommon_phrases(), whole))
    assert list(found) == ["大掃除とせつけいしょく", "だいぞうじとせつけいしょく"]


def test_trust_in_phrases_lowers_only_what_a_sure_phrase_of_that_shape_contradicts():
    none = np.zeros(0, np.uint32)
    arrays = dict.fromkeys(("counted", "counts", "text_vocabulary", "entry_vocabulary"), none)
    tables = LearnedTables(packed_words=b"", open_tags=[], kanji_readings={}, **arrays)
    model = CompactModel(Architecture(**SETTINGS["network"]), CURRENT, tables)
    model.trust_phrases(Shape.LONG, 3.0)
    group, _ = model.values_of("phrase_reading")

    def penalties(text):
        evidence = Evidence(lattice_of(CURRENT, [text]))
        found = model.evidence_tables[group].penalties[evidence.combinations(CURRENT.evidence)[:, group]].numpy()
        return set(found[evidence["phrase_reading"] == Verdict.DIFFERS]), set(
            found[evidence["phrase_reading"] <= Verdict.AGREES]
        )

    assert penalties("大掃除をする") == ({3.0}, {0.0})
    assert penalties("今夏に行く") == ({0.0}, {0.0})
