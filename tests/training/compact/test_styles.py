from random import Random

from support.corpora import sentence, sentences

from yomiwake.annotation import Word
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.styles.copies import styled_copies
from yomiwake.training.compact.styles.kana import words_in_kana
from yomiwake.training.compact.styles.queries import listed_nouns, queries
from yomiwake.training.compact.styles.replies import replies

WORDS = (
    Word("猫", ("ねこ",), "猫", ("猫/ねこ",), "名詞", "普通名詞", None, None),
    Word("が", ("が",), "が", (), "助詞", "格助詞", None, None),
    Word("高い", ("たかい",), "高い", ("高い/たかい",), "形容詞", None, "イ形容詞アウオ段", "基本形"),
    Word("と", ("と",), "と", (), "助詞", "格助詞", None, None),
    Word("思う", ("おもう",), "思う", ("思う/おもう",), "動詞", None, "子音動詞ワ行", "基本形"),
)


def test_a_sentence_is_written_in_every_style_and_keeps_its_labels():
    whole = sentence("海")._replace(words=WORDS)
    copies = [copy for seed in range(1000) for copy in styled_copies(whole, Random(seed))]
    texts = {copy.text for copy in copies}
    assert {"ねこがたかいとおもう", "ねこが たかいと おもう", "猫が 高いと 思う", "猫が高いと思ふ"} <= texts
    assert all(any(casual in text for text in texts) for casual in ("高え", "たけえ", "高っ", "高ーい", "思わす"))
    meant = {word.canonicals for copy in copies for word in copy.words if word.pos not in ("助詞", "特殊")}
    assert meant - {(), ("す/す",)} == {("猫/ねこ",), ("高い/たかい",), ("思う/おもう",)}


def test_an_affix_that_is_listed_only_in_kanji_joins_the_lexicon_in_kana():
    year = Word("年", ("ねん",), "年", ("年/ねん",), "接尾辞", "名詞性名詞助数辞", None, None)
    (found,) = words_in_kana([sentence("海")._replace(words=(*WORDS, year))])
    assert found.words == (year._replace(surface="ねん", lemma="ねん"),)


def test_some_sentences_give_a_query_of_their_content_words():
    corpus = sentences(200)
    found = [(whole, query) for whole in corpus for query in queries(whole)]
    assert 40 < len(found) < 100
    assert all(word in whole.words or word.surface == " " for whole, query in found for word in query.words)
    assert {query.words[0].pos for _, query in found} == {"名詞", "動詞", "形容詞"}
    assert {" " in query.text for _, query in found} == {True, False}


def test_a_verb_that_is_spelled_as_its_noun_is_no_query():
    moving = Word("動き", ("うごき",), "動く", ("動く/うごく",), "動詞", None, "子音動詞カ行", "基本連用形")
    assert not any(queries(sentence("海", id=str(number))._replace(words=(moving,))) for number in range(30))


def test_a_listed_noun_comes_alone_and_in_a_sentence():
    made = listed_nouns([sentence("海")._replace(words=(*WORDS[2:4], *WORDS[:2]))], 20)
    for alone, within in zip(made[::2], made[1::2], strict=True):
        assert within.text == f"高いと{alone.text}が"
        assert alone.words[0].pos == "名詞" and not has_kanji(alone.words[0].readings[0])
    assert len(made) == 40


def test_replies_are_greetings_or_a_demonstrative_with_the_copula():
    made = replies(300)
    assert all({"感動詞", "指示詞"} & {word.pos for word in each.words} for each in made)
    assert any(each.text.startswith("さうで") for each in made)
