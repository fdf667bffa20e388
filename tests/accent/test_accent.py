"""The shipped accent model, on analyses that are given here and so do not depend on the model for words."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.speech import analysis, cases

from yomiwake import Analyzer, UserDictionary
from yomiwake.accent import pronounce
from yomiwake.accent.network import shipped_network
from yomiwake.formats import aquestalk, jsonl, prosody
from yomiwake.formats.aquestalk import to_aquestalk
from yomiwake.formats.prosody import to_prosody
from yomiwake.formats.speech import to_speech
from yomiwake.speech.morae import PHONEMES, split_morae

MORA = f"_?(?:{'|'.join(PHONEMES)})"
VOICEVOX_PHRASE = f"(?:{MORA})+'(?:{MORA})*？?"


def test_the_model_comes_from_a_clean_commit():
    assert shipped_network().bundle.provenance["git"]["dirty"] is False


@pytest.mark.parametrize(
    ("notation", "expected"),
    cases("""
        橋=はし を > ^ハ[シ]ヲ$
        箸=はし を > ^ハ]シヲ$
        端=はし を > ^ハ[シヲ$
        雨=あめ が 、 飴=あめ が ? > ^ア]メガ_ア[メガ?$
        雨=あめ が ? 飴=あめ が 。 > ^ア]メガ?_ア[メガ$
        coffee を > ^コ[ーヒ]ーヲ$
        市場=いちば が > ^イ]チバガ$
        家=いえ 。 > ^イ[エ$
        食べ=たべ@stem ます@ending 。 > ^タ[ベマ]ス$
        家=うち が > ^ウ[チ]ガ$
        3 本=ほん > ^サ]ンボン$
        蝋燭=ろうそく ( ろうそく ) > ^ロ[ーソ]ク$
        。 > ^$
    """),
)
def test_prosody_has_the_accent_of_our_reading(notation, expected):
    assert to_prosody(analysis(notation)) == expected


@pytest.mark.parametrize(
    ("notation", "expected"),
    cases("""
        橋=はし を 、 端=はし を ? > ハシ'オ、ハシオ'？
        coffee を 。 > コオヒ'イオ
        机=つくえ が > _ツクエガ'
        猫=ねこ です@copula 。 > ネ'コデ_ス
        猫=ねこ です@copula ? > ネ'コデス？
    """),
)
def test_aquestalk_spells_vowels_and_marks_every_phrase(notation, expected):
    assert to_aquestalk(analysis(notation)) == expected


@pytest.mark.parametrize("module", [prosody, aquestalk])
def test_many_texts_at_once_are_said_as_one_by_one(module):
    notations = ["橋=はし を", "。", "雨=あめ が 。 箸=はし を 、 猫=ねこ が", "端=はし を", "3 本=ほん の coffee"]
    analyses = list(map(analysis, notations))
    assert module.render_many(analyses) == list(map(module.render, analyses))


def test_each_word_has_its_morae_pitch_and_offsets():
    words = pronounce(analysis("「 橋=はし を 、 箸=はし を"))
    assert [(word.start, word.pronunciation, word.pitch, word.accent, word.pause) for word in words] == [
        (0, "", "", 0, False),
        (1, "ハシ", "LH", 2, False),
        (2, "オ", "L", 0, True),
        (3, "", "", 0, False),
        (4, "ハシ", "HL", 1, False),
        (5, "オ", "L", 0, False),
    ]


def test_json_lines_have_speech_only_on_request():
    analysed = analysis("机=つくえ が мир")
    assert "speech" not in jsonl.render(analysed)
    record = json.loads(jsonl.render(analysed, accent=True))
    assert record["unsaid"] == "мир"
    assert record["morphemes"][0]["speech"] == {
        "pronunciation": "ツクエ",
        "morae": ["ツ", "ク", "エ"],
        "pitch": "LHH",
        "accent": 0,
        "phrase_starts": [0],
        "devoiced": [0],
        "pause": False,
    }


@pytest.mark.parametrize("surface", ["月見里", "山梨", "YMNS"])
def test_a_users_accent_stands(surface):
    analyzer = Analyzer()
    for accent in range(5):
        dictionary = UserDictionary.from_rows([{"surface": surface, "reading": "やまなし", "accent": str(accent)}])
        words = pronounce(analyzer.with_user_dictionary(dictionary).analyze(f"この{surface}が好きだ。"))
        assert (words[1].pronunciation, words[1].accent) == ("ヤマナシ", accent)


def test_an_accent_column_that_holds_something_else_still_opens(tmp_path, caplog):
    path = tmp_path / "words.csv"
    path.write_text("単語,読み,アクセント\n橋,はし,２\n端,はし,平板\n箸,はし,3\n嘴,はし,関西風\n", encoding="utf-8")
    assert [word.semantics for word in UserDictionary.read(path).words] == ["アクセント:2", "アクセント:0", "", ""]
    assert re.findall(r"line (\d): ignored the accent", caplog.text) == ["4", "5"]


def test_a_text_without_a_break_is_said_whole():
    assert len(re.findall("ネ.?コ", to_prosody(analysis(" ".join(["猫=ねこ の"] * 400))))) == 400


@settings(max_examples=150)
@given(st.text("0159,./-〜¥%(「␣kmAé・、。？一分の日本猫はあんっぁゃフュヴー々😀", min_size=1, max_size=12))
def test_any_text_keeps_its_sounds_and_suits_voicevox(text):
    analysed = analysis(" ".join(text))
    assert re.fullmatch(f"(?:{VOICEVOX_PHRASE}(?:[/、]{VOICEVOX_PHRASE})*)?", to_aquestalk(analysed))
    said = "".join(word.pronunciation for word in pronounce(analysed))
    assert plain(said) == plain(to_speech(analysed))


def plain(katakana):
    """Without the differences between ways to divide morae: ヒ|ュ in two words, or ヒュ in one."""
    return "".join(split_morae(" ".join(katakana))).replace("フ", "ヒ").replace("ヴ", "ビ")
