import json
import re

import conllu
import rhoknp
from hypothesis import example, given
from support.engines import toy_analyzer, word
from support.texts import awkward_texts
from wcwidth import wcswidth

from yomiwake import Analysis, UserDictionary
from yomiwake.formats import conllu as conllu_format
from yomiwake.formats import jsonl, jumanpp, kana, table, words
from yomiwake.formats.whitespace import set_apart

analyze = toy_analyzer().analyze


@given(awkward_texts)
def test_jsonl_is_one_line_that_rebuilds_the_text(text):
    analysis = analyze(text, alternatives=1)
    (line,) = jsonl.render(analysis).splitlines()
    record = json.loads(line)
    assert record == jsonl.record(analysis)
    assert "".join(text[each["start"] : each["end"]] for each in record["morphemes"]) == record["text"] == text


@given(awkward_texts)
@example("驚いた( ﾟДﾟ)\u0600 \u0301\u3000\u3099")
def test_rhoknp_rebuilds_the_text(text):
    text = re.sub("[\r\n]", "", text)  # rhoknp sends neither.
    analysis = analyze(text, alternatives=1)
    read = rhoknp.Sentence.from_jumanpp(jumanpp.render(analysis)).morphemes
    assert "".join(word.text for word in read) == text
    for theirs, ours in zip(read, set_apart(analysis), strict=True):
        assert (theirs.text, theirs.pos, len(theirs.homographs)) == (ours.surface, ours.pos, len(ours.alternatives))


def test_jumanpp_has_ids_escapes_and_semantics():
    assert jumanpp.render(analyze("来た @")).splitlines() == [
        '来た きた 来る 動詞 2 * 0 カ変動詞来 15 タ形 10 "代表表記:来る/くる"',
        "\\␣ \\␣ \\␣ 特殊 1 空白 6 * 0 * 0 NIL",
        "@ @ @ 特殊 1 記号 5 * 0 * 0 NIL",
        "EOS",
    ]
    quoted = word("猫 ねこ 猫 名詞 普通名詞", canonical='a "b"/ねこ', semantics="カテゴリ:動物")
    assert '"代表表記:a_”b”/ねこ カテゴリ:動物"\n' in jumanpp.render(Analysis("猫", (quoted,)))


def rebuilt_from_conllu(document):
    escapes = {"s": " ", "t": "\t", "r": "\r", "n": "\n"}
    text = ""
    for token in (token for sentence in conllu.parse(document) for token in sentence):
        misc = token["misc"]
        spaces = misc.get("SpacesBefore", ""), misc.get("SpacesAfter", "" if "SpaceAfter" in misc else " ")
        before, after = (
            re.sub(r"\\(u....|.)", lambda match: escapes.get(match[1]) or chr(int(match[1][1:], 16)), each)
            for each in spaces
        )
        text += before + token["form"] + after
    return text


@given(awkward_texts)
@example("\f第二章\f\f猫。\n\n\f")
@example("驚いた( ﾟДﾟ)\u0600 \u0301\u3000\u3099")
def test_conllu_rebuilds_the_text(text):
    assert rebuilt_from_conllu(conllu_format.render(analyze(text))) == ("" if text.isspace() else text)


def test_conllu_keeps_the_whitespace_within_a_users_word():
    dictionary = UserDictionary.from_rows([{"surface": "New York", "reading": "にゅーよーく"}])
    text = "New\u3000YorkとNew\tYork"
    document = conllu_format.render(toy_analyzer(user_dictionary=dictionary).analyze(text))
    assert (rebuilt_from_conllu(document), conllu.parse(document)[0][0]["form"]) == (text, "New\u3000York")


def test_conllu_has_a_block_a_sentence_and_keeps_the_spaces():
    first, second = conllu.parse(conllu_format.render(analyze(" 東京\t に 来た。猫"), 7))
    assert (first.metadata, second.metadata["sent_id"]) == ({"sent_id": "7-1", "text": "東京 に 来た。"}, "7-2")
    assert [token["upos"] for token in first] == ["PROPN", "ADP", "VERB", "PUNCT"]
    assert (first[0]["misc"]["SpacesBefore"], first[0]["misc"]["SpacesAfter"]) == ("\\s", "\\t\\s")
    assert [token["misc"].get("SpaceAfter") for token in first] == [None, None, "No", "No"]


def test_words_and_kana():
    assert words.render(analyze(" 猫が　 来た")) == "猫 が 来た\n"
    assert kana.render(analyze("猫が 来た")) == "ねこが きた\n"
    assert kana.render(Analysis("00", (word("00 x 00 名詞 数詞", reading=" "),))) == "\n"


def test_the_table_is_aligned_and_cannot_steer_a_terminal():
    rows = table.render(analyze("ﾊﾟﾝがabc \x1b来た", alternatives=1)).splitlines()[:-1]
    assert len({wcswidth(row) for row in rows}) == 1
    assert [row.split()[0] for row in rows if " or " not in row] == ["ﾊﾟﾝ", "が", "abc", "␣", "\\x1b", "来た"]
