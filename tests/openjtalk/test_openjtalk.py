import pytest

from yomiwake import InputError, openjtalk
from yomiwake.evaluation.everyday import read_cases

AWKWARD = ["", "。", "「猫」が？ え、¥1,980のWi-Fiを10:30に！", "мирと谢", "雨が降る、" * 60, "猫の" * 120]


@pytest.fixture(scope="module")
def oracle():
    return pytest.importorskip("pyopenjtalk")


@pytest.fixture(scope="module")
def texts():
    return [case.text for case in read_cases()][:300] + AWKWARD


def test_labels_of_our_words_are_those_that_pyopenjtalk_makes(oracle, texts):
    for text in texts:
        words = openjtalk.run_frontend(text)
        assert openjtalk.make_label(words) == oracle.make_label(words), text


def test_labels_of_its_words_are_too(oracle, texts):
    for text in texts[::3]:
        words = oracle.run_frontend(text, use_vanilla=True)
        assert openjtalk.make_label(words) == oracle.make_label(words), text


def test_g2p_gives_phonemes_or_kana():
    assert openjtalk.g2p("猫です。") == "n e k o d e s U"
    assert openjtalk.g2p("雨、猫", join=False) == ["a", "m", "e", "pau", "n", "e", "k", "o"]
    assert openjtalk.g2p("猫は、机を?", kana=True) == "ネコワ、ツクエヲ？"
    assert openjtalk.g2p("") == ""


def test_words_keep_the_signs_and_the_first_of_a_phrase_has_its_accent():
    words = openjtalk.run_frontend("橋を,「猫」が!")
    assert [(word["string"], word["pron"], word["acc"], word["chain_flag"]) for word in words] == [
        ("橋", "ハシ", 2, -1),
        ("を", "ヲ", 0, 1),
        ("，", "、", 0, 0),
        ("「", "、", 0, 0),
        ("猫", "ネコ", 1, 0),
        ("」", "、", 0, 0),
        ("が", "ガ", 0, 0),
        ("！", "、", 0, 0),
    ]
    assert all(word.keys() == openjtalk.NJDFeature.__annotations__.keys() for word in words)


def test_an_option_that_would_change_the_result_is_refused():
    assert openjtalk.extract_fullcontext("猫", run_marine=True, use_vanilla=True) == openjtalk.extract_fullcontext("猫")
    with pytest.raises(InputError, match="revert_long_vowels"):
        openjtalk.g2p("猫", revert_long_vowels=True)


def test_a_clients_user_dictionary_is_used_until_it_is_unset(tmp_path):
    source, compiled = tmp_path / "user.csv", tmp_path / "user.dic"
    source.write_text("ＸＹＺ,1348,1348,8609,名詞,固有名詞,一般,*,*,*,*,ゼクシズ,ゼクシズ,2/4,C1\n", encoding="utf-8")
    openjtalk.mecab_dict_index(str(source), str(compiled))
    openjtalk.update_global_jtalk_with_user_dict(str(compiled))
    try:
        word = openjtalk.run_frontend("XYZが来た")[0]
    finally:
        openjtalk.unset_user_dict()
    assert (word["pron"], word["acc"]) == ("ゼクシズ", 2)
    assert openjtalk.g2p("XYZ", kana=True) == "エックスワイゼット"
