import pytest
from support.speech import analysis, cases

from yomiwake import InputError
from yomiwake.formats.romaji import render, to_romaji


@pytest.mark.parametrize(
    ("notation", "expected"),
    cases("""
        今日=きょう は 東京=とうきょう@place へ 行き=いき@stem ます@ending 。 > Kyō wa Tōkyō e ikimasu.
        本=ほん を 書いて=かいて@te い@ending ました@ending > Hon o kaite imashita
        食べ=たべ@stem させ@ending ない@nai > Tabesasenai
        美しく=うつくしく@ku ない@nai > Utsukushiku nai
        田中=たなか@name さん@suffix の お@prefix 茶=ちゃ > Tanaka-san no ocha
        静かな=しずかな@na 部屋=へや である@copula > Shizuka na heya de aru
        先生=せんせい と 兄さん=にいさん が 言う=いう@u-verb > Sensei to niisan ga iu
        里親=さとおや は 思う=おもう@u-verb > Satooya wa omou
        はい@cry 、 「 ねこ 」 だ@copula 。 いぬ ? > Hai, “neko” da. Inu?
        ジョン@name ・ スミス@name > Jon Sumisu
        Wi-Fi と MP3 と C++ の 本=ほん > Wi-Fi to MP3 to C++ no hon
        Windows␣11 と CD␣3 枚=まい > Windows 11 to CD sanmai
        New␣York へ > New York e
        1,280 円=えん と 3 本=ほん > Sennihyakuhachijūen to sanbon
        ねこ は ¥500 > Neko wa gohyakuen
        3〜5 日=にち と 5kg > Mikka kara itsuka to go kiroguramu
        美術=びじゅつ 館=かん と 今日=きょう 雨=あめ > Bijutsukan to kyō ame
        说 と мир > 说 to мир
        葡萄=ぶどう ( ぶどう ) を > Budō o
        1/3 本=ほん > San bun no ippon
        4/1 に 5-3 で > Shigatsu tsuitachi ni go tai san de
        やった 〜 ! > Yattā!
        ねこ ␤ いぬ > Neko␤Inu
    """),
)
def test_words_are_divided_for_a_reader(notation, expected):
    assert to_romaji(analysis(notation)) == expected.replace("␤", "\n")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"system": "kunrei"}, "Tôkyô no mattya to huzi wa ôkii râmen"),
        ({"system": "kunrei", "long_vowels": "macron"}, "Tōkyō no mattya to huzi wa ōkii rāmen"),
        ({"long_vowels": "doubled"}, "Tookyoo no matcha to fuji wa ookii raamen"),
        ({"long_vowels": "kana"}, "Toukyou no matcha to fuji wa ookii raamen"),
        ({"long_vowels": "omitted"}, "Tokyo no matcha to fuji wa okii ramen"),
    ],
)
def test_the_system_and_long_vowels_may_be_chosen(options, expected):
    analysed = analysis("東京=とうきょう の 抹茶=まっちゃ と 藤=ふじ は 大きい=おおきい@adjective ラーメン")
    assert to_romaji(analysed, **options) == expected


def test_an_unknown_system_is_refused():
    with pytest.raises(InputError, match="choose from hepburn, kunrei"):
        to_romaji(analysis("ねこ"), system="nihon")


def test_render_ends_the_line():
    assert render(analysis("ねこ")) == "Neko\n"
