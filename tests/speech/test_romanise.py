import pytest

from yomiwake.speech.romanise import romanise

SPELLINGS = """
シチツフジ:shichitsufuji キャシュチョジャ:kyashuchoja トーキョー:tōkyō ガッコー:gakkō マッチャ:matcha ザッシ:zasshi
シンブン:shinbun キンエン:kin'en コンヤ:kon'ya コンニャク:konnyaku パーティー:pātī ファイル:fairu ウェブ:webu
チェック:chekku ヴァイオリン:vaiorin デュオ:dyuo イェス:yesu クォーツ:kwōtsu アッ:a
"""


@pytest.mark.parametrize(("katakana", "expected"), [item.split(":") for item in SPELLINGS.split()])
def test_modified_romanise(katakana, expected):
    assert romanise(katakana) == expected
