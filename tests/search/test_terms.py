"""Search terms, with the shipped model."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yomiwake import Analyzer
from yomiwake.search import index_terms

analyzer = Analyzer()


def terms(text, **options):
    return next(index_terms(analyzer, [text], **options))


def finds(query, text):
    wanted = {each.term for each in terms(query)}
    return bool(wanted) and wanted <= {each.term for each in terms(text)}


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("人気", "人気のない夜道を歩いた。"),
        ("あめ", "甘いあめをなめた。"),
        ("行った", "会議を行った。"),
        ("でんしゃ", "電車が遅れた。"),
        ("といあわせ", "お問合せはこちら。"),
        ("お薦め", "店長のおすすめです。"),
        ("ぴかちゅう", "ピカチュウが好きだ。"),
        ("走る", "もう走れない。"),
        ("ＬＩＮＵＸ", "Linuxを入れる。"),
        ("resume", "résuméを書く。"),
        ("千円", "1,000円を払う。"),
        ("25000人", "二万五千人が来た。"),
        ("三月", "3月に会う。"),
        ("説明", "取扱説明書を読む。"),
        ("猫", "野良猫がいる。"),
        ("駅 弁当", "弁当を朝早く駅の売店で買った。"),
        ("猫の写真", "猫のかわいい写真を毎日たくさん撮る。"),
    ],
)
def test_a_query_finds_its_text(query, text):
    assert finds(query, text)


@pytest.mark.parametrize(
    ("query", "text"),
    [("京都", "東京都に住む。"), ("港", "空港に着く。"), ("険", "保険に入る。"), ("ビル", "ビールを飲む。")],
)
def test_a_query_does_not_find_another_word(query, text):
    assert not finds(query, text)


def test_offsets_point_at_the_parts_as_they_are_written():
    text = "😀ＵＳＢと玉子焼きと野良猫"
    found = {each.term: text[each.start : each.end] for each in terms(text)}
    assert [found[term] for term in ("usb", "卵", "野良猫", "猫")] == ["ＵＳＢ", "玉子", "野良猫", "猫"]


def test_pairs_cross_a_particle_but_no_space_or_sentence_end():
    pairs = [each.term for each in terms("犬と猫 鳥の声。山の上") if each.is_pair]
    assert pairs == ["犬_猫", "鳥_声", "山_上"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*'猫の卵焼きお1千.・ー \n\0\ud800\u0301İßﷺ㈱ｶﾞ_"', "空港", "Wi-Fi"]) | st.characters()))
def test_any_text_gives_plain_terms_within_it_and_in_order(pieces):
    text = "".join(pieces)
    found = terms(text, always_pairs=True)
    assert all(0 <= each.start < each.end <= len(text) for each in found)
    assert all(re.fullmatch(r'[^\s"]+', each.term) and ("_" in each.term) == each.is_pair for each in found)
    positions = [each.position for each in found]
    assert positions == sorted(positions)
    assert set(positions) == set(range(len(set(positions))))
