"""Analyses for speech and romaji, in a short notation and without a model."""

import re

from yomiwake import Analysis, Morpheme
from yomiwake.readings.numbers import read_numbers
from yomiwake.readings.numerals import NUMERAL
from yomiwake.text.kana import to_hiragana

TAGS = {
    "": ("名詞", "普通名詞", None, None),
    "name": ("名詞", "人名", None, None),
    "place": ("名詞", "地名", None, None),
    "particle": ("助詞", "格助詞", None, None),
    "adverb": ("副詞", None, None, None),
    "cry": ("感動詞", None, None, None),
    "prefix": ("接頭辞", "名詞接頭辞", None, None),
    "suffix": ("接尾辞", "名詞性名詞接尾辞", None, None),
    "copula": ("判定詞", None, "判定詞", "基本形"),
    "na": ("形容詞", None, "ナ形容詞", "ダ列基本連体形"),
    "adjective": ("形容詞", None, "イ形容詞イ段", "基本形"),
    "ku": ("形容詞", None, "イ形容詞イ段", "基本連用形"),
    "u-verb": ("動詞", None, "子音動詞ワ行", "基本形"),
    "let's": ("動詞", None, "子音動詞ワ行", "意志形"),
    "stem": ("動詞", None, "母音動詞", "基本連用形"),
    "te": ("動詞", None, "子音動詞カ行", "タ系連用テ形"),
    "ending": ("接尾辞", "動詞性接尾辞", "母音動詞", "基本連用形"),
    "nai": ("接尾辞", "形容詞性述語接尾辞", "イ形容詞アウオ段", "基本形"),
}
PARTICLES = frozenset("はがをにでとのへ")
ITEM = re.compile(r"(.+?)(?:=([ぁ-ゖゝゞー]+))?(?:@([a-z'-]+))?")
JAPANESE = re.compile("[ぁ-ヺ一-鿿]")


def analysis(notation, split=lambda stretch: [(stretch, stretch)]):
    """Build words from ``surface[=reading][@tag]`` items, with ``␣`` for a space and ``␤`` for a line feed.

    ``split`` makes the surfaces and readings of each item that has no Japanese in it.
    """
    words, start = [], 0
    for item in notation.split(" "):
        surface, reading, tag = ITEM.fullmatch(item).groups()
        surface = surface.replace("␣", " ").replace("␤", "\n")
        is_foreign = not reading and not JAPANESE.search(surface) and "://" not in surface
        for text, said in split(surface) if is_foreign else [(surface, reading or to_hiragana(surface))]:
            tags = TAGS[tag or ("particle" if text in PARTICLES else "")]
            tags = ("名詞", "数詞", None, None) if NUMERAL.fullmatch(text) else tags
            words.append(Morpheme(text, said, text, None, *tags, start, start + len(text)))
            start += len(text)
    return Analysis("".join(word.surface for word in words), tuple(read_numbers(words)))


def cases(listing):
    return [tuple(line.strip().split(" > ")) for line in listing.strip().splitlines()]
