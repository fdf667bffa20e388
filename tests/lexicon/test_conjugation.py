import pytest

from yomiwake.lexicon.conjugation import ENDINGS, inflect, lemma_of
from yomiwake.lexicon.grammar import is_known, juman_ids
from yomiwake.lexicon.table import jumandic_table


@pytest.mark.parametrize(
    "lemma", ["食べる", "書く", "行く", "泳ぐ", "話す", "待つ", "走る", "買う", "来る", "する", "高い"]
)
def test_forms_agree_with_jumandic(lemma):
    table = jumandic_table()
    conj_type = next(entry.conj_type for entry in table.lookup(lemma) if entry.conj_form == "基本形")
    forms = inflect(lemma, conj_type)
    assert len(forms) >= 16
    for form, surface in forms.items():
        assert (lemma, form) in {(entry.lemma, entry.conj_form) for entry in table.lookup(surface)}


@pytest.mark.parametrize("conj_type", ENDINGS)
def test_every_form_leads_back_to_its_lemma(conj_type):
    lemma = "某" + ENDINGS[conj_type]["基本形"]
    assert {lemma_of(surface, conj_type, form) for form, surface in inflect(lemma, conj_type).items()} == {lemma}


def test_tags_that_do_not_fit_give_nothing():
    assert lemma_of("走った", "子音動詞カ行", "タ形") is None
    assert inflect("走る", "ナ形容詞") == inflect("走る", "五段") == {}


@pytest.mark.parametrize(
    ("tags", "ids"),
    [
        (("名詞", "時相名詞", None, None), (6, 10, 0, 0)),
        (("動詞", None, "子音動詞カ行促音便形", "タ形"), (2, 0, 3, 10)),
        (("形容詞", None, "ナノ形容詞", "デス列基本形"), (3, 0, 22, 30)),
        (("判定詞", None, "判定詞", "デアル列基本形"), (4, 0, 25, 15)),
        (("接尾辞", "動詞性接尾辞", "動詞性接尾辞ます型", "タ形"), (14, 7, 31, 7)),
    ],
)
def test_ids_are_jumans(tags, ids):
    assert is_known(*tags)
    assert juman_ids(*tags) == ids


def test_tags_must_belong_together():
    assert not is_known("名詞", "格助詞")
    assert not is_known("動詞", None, "母音動詞", "ダ列タ形")
    assert juman_ids("名詞", "格助詞", "五段", "タ形") == (6, 0, 0, 0)
