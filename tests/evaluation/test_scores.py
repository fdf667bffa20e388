import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.analyses import altered, perfect, recut
from support.corpora import WORDS, sentence

from yomiwake.evaluation.calibration import Bin, calibration_error, reliability
from yomiwake.evaluation.judge import FIELDS, judge
from yomiwake.evaluation.mistakes import Mistake, changes, mistakes_in
from yomiwake.evaluation.scores import score
from yomiwake.evaluation.unknown import Vocabulary, generated, outside_lexicon
from yomiwake.lexicon.entry import Entry

GOLD = sentence("子ども と 公園 に 行く")


def of_words(*words):
    return GOLD._replace(words=words)


@pytest.mark.parametrize(
    ("change", "wrong"),
    [
        ({}, []),
        ({"reading": "コドモ"}, []),
        ({"reading": "しども"}, ["reading"]),
        ({"lemma": "子供"}, ["lemma"]),
        ({"canonical": None}, ["canonical"]),
        ({"subpos": None}, ["all_tags"]),
        ({"pos": "副詞"}, ["pos", "all_tags"]),
    ],
)
def test_each_field_is_scored_apart(change, wrong):
    expected = {field: 80 if field in wrong else 100 for field in (*FIELDS, "restored")}
    assert score([GOLD], [altered(GOLD, **change)]) == expected


def test_f1_counts_the_words_on_both_sides():
    found = [*recut("子", "ども"), *perfect(GOLD)[1:]]
    assert score([GOLD], [found])["segmentation"] == round(200 * 4 / 11, 2)


def test_any_listed_label_is_right_in_either_width():
    gold = of_words(WORDS["本"]._replace(readings=("ほん", "もと"), lemma="Ａ", canonicals=("本/ほん", "Ａ/もと")))
    assert set(score([gold], [altered(gold, reading="もと", lemma="A", canonical="A/もと")]).values()) == {100}


def test_without_a_gold_canonical_form_the_reading_and_lemma_decide():
    gold = sentence("と")
    assert score([gold], [altered(gold, canonical="と/と")])["canonical"] == 100
    assert score([gold], [altered(gold, lemma="戸")])["canonical"] == 0


def test_a_changed_surface_is_wrong_and_unrestored():
    scores = score([GOLD, GOLD], [altered(GOLD, surface="こども"), perfect(GOLD)])
    assert (scores["segmentation"], scores["restored"]) == (90, 50)


def test_only_respelled_words_count_where_there_are_any():
    gold = of_words(WORDS["公園"]._replace(surface="こうえん", respelled=True), WORDS["に"])
    analyses = [altered(gold, 1, reading="ぬ"), altered(gold, canonical="講演/こうえん")]
    scores = score([gold, gold], analyses)
    assert (scores["reading"], scores["canonical"]) == (100, 50)


def test_mistakes_name_the_smallest_miscut_stretch_and_each_wrong_field():
    found = [*recut("子", "どもと"), *altered(GOLD, 2, canonical="講演/こうえん", subpos="サ変名詞")[2:]]
    assert mistakes_in(*judge([GOLD], [found])) == [
        Mistake("segmentation", "子どもと", "子ども|と", "子|どもと"),
        Mistake("canonical", "公園", "公園/こうえん", "講演/こうえん"),
        Mistake("tags", "公園", "名詞 普通名詞 * *", "名詞 サ変名詞 * *"),
    ]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sets(st.integers(1, len(GOLD.text) - 1)))
def test_every_miscut_word_is_in_exactly_one_mistake(cuts):
    edges = sorted(cuts)
    found = recut(*(GOLD.text[a:b] for a, b in zip([0, *edges], [*edges, None], strict=True)))
    [judged] = judge([GOLD], [found])
    listed = [w for m in mistakes_in(judged) if m.kind == "segmentation" for w in m.expected.split("|")]
    assert listed == [w.surface for w, v in zip(GOLD.words, judged.of_gold, strict=True) if not v.segmentation]


def test_changes_are_told_apart_by_direction():
    other = sentence("本 を 見る")
    new = judge([GOLD, other, other], [perfect(GOLD), altered(other, reading="もと"), perfect(other)])
    old = judge([GOLD, other, other], [altered(GOLD, lemma="子"), perfect(other), perfect(other)])
    assert changes(new, old) == (
        [(GOLD.text, [Mistake("lemma", "子ども", "子ども", "子")], [])],
        [(other.text, [], [Mistake("reading", "本", "ほん", "もと")])],
    )


def test_calibration_weighs_each_bin_by_its_words():
    found = [m._replace(confidence=c) for m, c in zip(altered(GOLD, lemma="子"), (0.8, 0.8, 1, 1, 1), strict=True)]
    bins = reliability(judge([GOLD], [found]))
    assert bins == [Bin(80, 90, 2, 80, 50), Bin(90, 100, 3, 100, 100)]
    assert calibration_error(bins) == 12


def test_a_missed_word_outside_the_lexicon_counts_although_the_model_knew_its_parts():
    entries = {"公園": [Entry("公園", "こうえん", "公園", None, "名詞", None, None, None)]}
    vocabulary = Vocabulary(lambda surface: entries.get(surface, []), [sentence("と に")])
    judged = judge([GOLD], [[*recut("子", "ども"), *altered(GOLD, 4, known=False)[1:]]])
    assert outside_lexicon(judged, vocabulary) == {"words": 2} | dict.fromkeys(FIELDS, 50)
    assert generated(judged) == {"words": 1} | dict.fromkeys(FIELDS, 100)
    assert generated(judge([GOLD], [perfect(GOLD)])) == {"words": 0}
