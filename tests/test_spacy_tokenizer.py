import pytest
from hypothesis import given, settings
from support.engines import toy_analyzer
from support.texts import awkward_texts

from yomiwake import InputError

spacy = pytest.importorskip("spacy")

from yomiwake.spacy_tokenizer import Tokenizer, blank  # noqa: E402

TOKENIZER = Tokenizer(spacy.vocab.Vocab(), toy_analyzer())


@settings(max_examples=60)
@given(awkward_texts)
def test_a_document_keeps_its_text(text):
    assert TOKENIZER(text).text == text


def test_tokens_are_annotated():
    (doc,) = TOKENIZER.pipe(["東京に 来た。猫"], batch_size=2)
    assert [(token.text_with_ws, token.lemma_, token.pos_, *token.morph.get("Reading")) for token in doc[:3]] == [
        ("東京", "東京", "PROPN", "トウキョウ"),
        ("に ", "に", "ADP", "ニ"),
        ("来た", "来る", "VERB", "キタ"),
    ]
    assert [sentence.text for sentence in doc.sents] == ["東京に 来た。", "猫"]


def test_a_saved_pipeline_holds_its_user_dictionary(tmp_path):
    words = tmp_path / "words.csv"
    words.write_text("月見里,やまなし,人名\nバズる,ばずる\n", encoding="utf-8")
    nlp = blank(user_dictionary=words)
    nlp.to_disk(tmp_path / "saved")
    words.unlink()
    for loaded in (spacy.load(tmp_path / "saved"), blank().from_bytes(nlp.to_bytes())):
        assert [token.lemma_ for token in loaded("月見里がバズった")] == ["月見里", "が", "バズる"]
    (tmp_path / "saved/tokenizer").unlink()  # As version 0.1 saved it.
    words.write_text("本を読む,ほんをよむ,名詞\n", encoding="utf-8")
    assert len(spacy.load(tmp_path / "saved")("本を読む")) == 1


def test_a_bad_dictionary_is_named_at_once(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        blank(user_dictionary=tmp_path / "missing.csv")
    with pytest.raises(InputError, match="damaged"):
        TOKENIZER.from_bytes(b"[]")


def test_a_saved_pipeline_keeps_the_tokenizer(tmp_path):
    blank().to_disk(tmp_path)
    assert [token.lemma_ for token in spacy.load(tmp_path)("本を読んだ")] == ["本", "を", "読む"]


def test_the_norm_is_the_spelling_of_the_id():
    assert [token.norm_ for token in TOKENIZER("猫が来た")] == ["猫", "が", "来る"]
    assert [token.norm_ for token in TOKENIZER("ヴァイオリン")] == ["バイオリン"]
