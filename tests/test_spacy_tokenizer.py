import pytest
from hypothesis import given, settings
from support.engines import toy_analyzer
from support.texts import awkward_texts

spacy = pytest.importorskip("spacy")

from yomiwake.spacy_tokenizer import Tokenizer, blank  # noqa: E402

TOKENIZER = Tokenizer(spacy.vocab.Vocab(), toy_analyzer())


@settings(max_examples=60)
@given(awkward_texts)
def test_a_document_keeps_its_text(text):
    assert TOKENIZER(text).text == text


def test_tokens_are_annotated():
    (doc,) = TOKENIZER.pipe(["東京に 来た。猫"])
    assert [(token.text_with_ws, token.lemma_, token.pos_, *token.morph.get("Reading")) for token in doc[:3]] == [
        ("東京", "東京", "PROPN", "トウキョウ"),
        ("に ", "に", "ADP", "ニ"),
        ("来た", "来る", "VERB", "キタ"),
    ]
    assert [sentence.text for sentence in doc.sents] == ["東京に 来た。", "猫"]


def test_a_saved_pipeline_keeps_the_tokenizer(tmp_path):
    blank().to_disk(tmp_path)
    assert [token.lemma_ for token in spacy.load(tmp_path)("本を読んだ")] == ["本", "を", "読む"]
