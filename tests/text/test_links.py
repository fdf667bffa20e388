import pytest

from yomiwake.text.kana import to_narrow
from yomiwake.text.links import find_links


@pytest.mark.parametrize(
    ("before", "link", "after"),
    [
        ("詳細は", "https://example.com/a?b=1&c=%E3#top", "を見て"),
        ("(", "http://example.com/a_(b)", ")."),
        ("see ", "HTTPS://EXAMPLE.COM:8080", ", then"),
        ("", "https://example.com/a", "（公式）"),
        ("", "https://example.com/", "参照"),
        ("", "https://example.org/wiki/形態素解析", "を読む"),
        ("", "www.example.jp", "。"),
        ("", "ｈｔｔｐ：／／ｅｘａｍｐｌｅ．ｊｐ／ａ", "です"),
        ("宛先:", "taro.y+news@mail.example.co.jp", "."),
        ("", "https://example.com/@taro/1", "まで"),
    ],
)
def test_a_link_ends_where_the_sentence_goes_on(before, link, after):
    text = before + link + after
    assert [text[start:end] for start, end in find_links(text, to_narrow(text))] == [link]


@pytest.mark.parametrize("text", ["@taro さん", "りんご3個@100円", "笑ったwwww.ok", "https://だけ"])
def test_lookalikes_are_not_links(text):
    assert list(find_links(text, to_narrow(text))) == []
