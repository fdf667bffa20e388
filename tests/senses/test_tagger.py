import pytest
from support.senses import trained

from yomiwake.errors import BundleError, InputError
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.senses import SenseTagger

WASH = [("手", "手"), ("を", "を"), ("洗ふ", "洗う"), ("。", "。")]
TRY = [("手", "手"), ("を", "を"), ("尽くす", "尽くす"), ("。", "。")]


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    return SenseTagger(trained(tmp_path_factory).out / "bundle")


def test_context_decides_the_sense(tagger):
    wash, attempt = tagger.tag(WASH)[0], tagger.tag(TRY)[0]
    assert (wash.label, attempt.label) == ("1.5603", "1.3081")
    assert 0.5 < wash.confidence <= 1


def test_an_unseen_word_gets_no_label_and_an_unnumbered_one_the_empty_label(tagger):
    whale, particle, space = tagger.tag([("鯨", "鯨"), ("を", "を"), ("　", "　")])
    assert (whale, particle.label, space) == (None, "", None)


def test_a_model_of_senses_tags_raw_text_without_lemmas(tagger):
    words = tagger.tag_text("手を洗ふ。手を尽くす。")
    assert [word.surface for word in words] == [form for form, _ in WASH + TRY]
    assert (words[0].sense, words[4].sense) == ("1.5603", "1.3081")


def test_an_unseen_form_gets_the_labels_of_its_lemma(tagger):
    assert tagger.tag([("みれ", "見る")])[0].label in ("", "2.3091")


def test_a_sentence_far_longer_than_the_window_is_tagged_to_its_end(tagger):
    senses = tagger.tag([("山", "山"), ("を", "を"), ("見", "見る"), ("て", "て")] * 1250 + WASH)
    assert (len(senses), senses[-4].label) == (5004, "1.5603")
    assert {sense.label for sense in senses[2:5000:4]} == {"2.3091"}


def test_an_answer_does_not_depend_on_the_other_sentences(tagger):
    sentences = [WASH, [], TRY * 5, TRY]
    for together, sentence in zip(tagger.tag_many(sentences), sentences, strict=True):
        assert together == [(label, pytest.approx(chance, abs=1e-5)) for label, chance in tagger.tag(sentence)]


@pytest.mark.parametrize(("sentence", "message"), [("手を", "list of tokens"), (["手"], "pair of orthToken and lemma")])
def test_a_sentence_of_the_wrong_shape_is_refused(tagger, sentence, message):
    with pytest.raises(InputError, match=message):
        tagger.tag(sentence)


@pytest.mark.parametrize(("kind", "message"), [("compact", "not a word-sense model"), ("senses", "damaged")])
def test_another_bundle_is_refused(tmp_path, kind, message):
    seal_bundle(tmp_path, kind=kind, settings={})
    with pytest.raises(BundleError, match=message):
        SenseTagger(tmp_path)


def test_a_later_design_is_refused_by_name(tagger, tmp_path):
    seal_bundle(tmp_path, kind="senses", settings={**tagger.bundle.settings, "design": 99})
    with pytest.raises(BundleError, match="upgrade yomiwake"):
        SenseTagger(tmp_path)
