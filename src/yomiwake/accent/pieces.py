"""What is said, spelled so that haqumei's dictionary finds it: ¥500 as 五百円, and coffee as コーヒー."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yomiwake.accent.entries import is_read_so
from yomiwake.readings.numerals import NUMERAL
from yomiwake.speech.morae import LONG, split_morae
from yomiwake.speech.operators import PAUSE
from yomiwake.speech.parts import Kind
from yomiwake.speech.script import Said, strongest
from yomiwake.text.kana import KANJI

_LONGEST_SENTENCE = 60
"""In pieces. A longer one is cut at its next pause, or at twice this length if it has none."""
_JAPANESE = re.compile(f"[{KANJI}ぁ-ゖゝゞァ-ヺーヽヾ]{{1,32}}")
_IN_NUMBERS = """
    〇:ゼロ/レー 一:イチ/イッ/ヒト/ツイ 二:ニ/フタ/フツ 三:サン/ミッ 四:ヨン/ヨッ/ヨ/シ 五:ゴ/イツ
    六:ロク/ロッ/ムイ/ムッ 七:ナナ/シチ/ナノ 八:ハチ/ハッ/ヨー/ヤッ 九:キュー/ク/ココノ 十:ジュー/ジュッ/トー
    二十:ハツ/ハタ 百:ヒャク/ビャク/ピャク/ヒャッ/ビャッ/ピャッ 千:セン/ゼン 万:マン 億:オク 兆:チョー 点:テン 年:ネン
    月:ガツ 日:ニチ/タチ/カ 時:ジ 時間:ジカン 分:フン/プン/ブン 秒:ビョー 円:エン 対:タイ 乗:ジョー の:ノ
    ドル:ドル ユーロ:ユーロ ポンド:ポンド マイナス:マイナス
"""
_SPELLINGS = {
    sounds: spelling
    for spelling, _, listing in (item.partition(":") for item in _IN_NUMBERS.split())
    for sounds in listing.split("/")
}
_NUMBER_WORD = re.compile(f"(?:{'|'.join(sorted(_SPELLINGS, key=len, reverse=True))})(?![ャュョー])|.+")
_LONG_ROW = re.compile(f"{LONG}{{2,}}")
_KATAKANA_STRETCH = re.compile(".{1,32}[ァィゥェォャュョ]?")
_LINK_STRETCH = re.compile(".{0,32}?(?:スラッシュ|ドット|コロン|アットマーク)|.{1,32}[ァィゥェォャュョ]?")
"""A link is dictated, with a pause after each sign."""


class Piece(NamedTuple):
    """A word, or one sign of a number."""

    said: Said
    spelling: str
    morae: tuple[str, ...]
    follows_sign: bool
    """Whether a sign that is not said comes before it, such as a quotation mark."""
    mark: str = ""
    """The break that follows, if any."""


def sentences_of(script: Iterable[Said]) -> Iterator[list[Piece]]:
    pieces: list[Piece] = []
    follows_sign = False
    for said in script:
        spelled = _spelled(said)
        for number, (spelling, sounds) in enumerate(spelled, 1):
            if pieces and _ends_sentence(pieces):
                yield pieces
                pieces = []
            if pieces and spelling.isascii() and pieces[-1].spelling.isascii():
                spelling = sounds  # Or haqumei would take two Latin words for one.
            may_lengthen = pieces and not pieces[-1].mark and pieces[-1].morae[-1] != LONG
            if morae := split_morae(sounds if may_lengthen else sounds.lstrip(LONG)):
                mark = PAUSE if said.kind is Kind.LINK and number < len(spelled) else ""
                pieces.append(Piece(said, spelling, morae, follows_sign, mark))
        follows_sign = not said.sounds
        if said.mark and pieces:
            pieces[-1] = pieces[-1]._replace(mark=strongest(pieces[-1].mark + said.mark))
    if pieces:
        yield pieces


def _ends_sentence(pieces: list[Piece]) -> bool:
    mark = pieces[-1].mark
    return mark not in ("", PAUSE) or len(pieces) >= _LONGEST_SENTENCE * (1 if mark else 2)


def _spelled(said: Said) -> list[tuple[str, str]]:
    """The spelling and the sounds of each piece."""
    surface, sounds = said.word.surface, _LONG_ROW.sub(LONG, said.sounds)
    if not sounds:
        return []
    if said.kind in (Kind.JAPANESE, Kind.FIXED) and _JAPANESE.fullmatch(surface):
        return [(surface, sounds)]
    if said.kind in (Kind.DIGITS, Kind.ENCLOSED) or (said.kind is Kind.JAPANESE and NUMERAL.match(surface)):
        return [(_SPELLINGS.get(each, each), each) for each in _NUMBER_WORD.findall(sounds)]
    if said.kind is Kind.LATIN and is_read_so(surface, split_morae(sounds)):  # The dictionary has many, such as USB.
        return [(surface, sounds)]
    if said.kind is Kind.SIGN and sounds in ("カラ", "ノ"):  # The particles of 3〜5 and 4-2-8.
        return [("から" if sounds == "カラ" else "の", sounds)]
    stretches = (_LINK_STRETCH if said.kind is Kind.LINK else _KATAKANA_STRETCH).findall(sounds)
    return [(stretch, stretch) for stretch in stretches]
