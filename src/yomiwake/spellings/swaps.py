"""What some characters of a text may stand for in today's usual spelling: the ふ of 思ふ may be う.

Nearly all of these kana are also ordinary Japanese, so a swap decides nothing. A dictionary's word that the text spells
with swaps is one more candidate, and the model chooses. Stored models learned from this table: to change what it
offers, give the candidates a new name in ``engines/compact/candidates/rules.py``.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from yomiwake.spellings.rows import A_ROW, E_ROW, I_ROW, O_ROW, U_ROW, VOWELS, in_row
from yomiwake.text.fit import unvoiced, voiced
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.patterns import A_KANJI, A_KANJI_OR_HIRAGANA, A_LETTER


class Style(IntEnum):
    """How a word is written. One that needs swaps of several styles has the last of them."""

    USUAL = 0
    OLD = 1
    """As before 1946: 思ふ, 笑つた, 民主々義."""
    DRAWN_OUT = 2
    """A vowel that is longer or shorter than usual: 長ーい, 楽しー, ありがと."""
    CASUAL_ENDING = 3
    """An adjective whose last vowels are fused or clipped: うるせえ, 安っ."""
    VOICED = 4
    """The second part of a compound, with rendaku written in kana: the ばこ of 道具ばこ."""


class Swap(NamedTuple):
    """``text[start:end]`` may stand for ``usual``, which is not empty."""

    start: int
    end: int
    usual: str
    style: Style
    may_start: bool
    may_end: bool
    """Whether a word may start with the swap, and whether one may end with it."""


class _Rule(NamedTuple):
    style: Style
    pattern: str
    """It starts with a class of characters and looks back after that, which ``re`` searches far more quickly."""
    usual: Callable[[re.Match[str]], Iterable[str]]
    back: int = 0
    """How many characters before the match are swapped with it."""
    may_start: bool = True
    may_end: bool = True


_TODAY = dict(zip("ゐゑぢづをはひふへほつやゆよ", "いえじずおわいうえおっゃゅょ", strict=True))
_LENGTHENED = {"あ": "あ", "い": "い", "う": "う", "え": "いえ", "お": "うお"}
"""How a long vowel is usually written after a kana with each vowel."""
_FULL_SIZE = dict(zip("ぁぃぅぇぉ", "あいうえお", strict=True))
_AFTER_A_WORD_CHARACTER = f"(?<={A_KANJI_OR_HIRAGANA}.)"
_LENGTHENING = f"[ー〜ぁぃぅぇぉ]{_AFTER_A_WORD_CHARACTER}[ー〜ぁぃぅぇぉ]{{0,200}}+"
_CLIPPED = f"[ー〜っッ]{{0,200}}+(?<=[っッ])(?!{A_LETTER})"


def _before(match: re.Match[str], count: int = 1) -> str:
    return match.string[max(match.start() - count, 0) : match.start()]


def _todays_kana(match: re.Match[str]) -> list[str]:
    return [_TODAY[match[0]]]


def _long_o(match: re.Match[str]) -> Iterator[str]:
    """さう is そう, けふ is きょう, the はう of 歌はう is おう, and the やう of きやう is ょう."""
    kana = match[0]
    if kana in E_ROW:
        yield f"{in_row(kana, I_ROW)}ょ"
    elif kana != "わ":
        yield in_row(kana, O_ROW)
    if kana in "はわ":
        yield "お"
    if kana == "や" and _before(match) in I_ROW:
        yield "ょ"


def _repeated(match: re.Match[str]) -> list[str]:
    """Two characters are repeated by default, but ところ〴〵 is ところどころ."""
    repeat = voiced if match[0][0] == "〴" else str
    return [repeat(_before(match, count)) for count in (3, 4)]


def _long_vowel(match: re.Match[str]) -> list[str]:
    """The mark of 楽しー is い, that of ありがとー is う, and that of 寒ぃ only looks small."""
    before, mark = _before(match), match[0][0]
    vowels = "い" if has_kanji(before) else _LENGTHENED.get(VOWELS.get(before, ""), "")
    return list({*vowels, *_FULL_SIZE.get(mark, "")})


def _unfused(match: re.Match[str]) -> list[str]:
    """あい, おい and うい become a long え or い: たけえ is たかい, すげえ すごい, さみい さむい, and こえー こわい."""
    before = to_hiragana(_before(match))
    if before == "え":
        return ["やい", "よい", "わい"]
    rows = (A_ROW, O_ROW, U_ROW) if before in E_ROW else (U_ROW,)
    return [f"{in_row(before, row)}い" for row in rows]


def _unclipped(match: re.Match[str]) -> list[str]:
    return [f"{_before(match)}い"]


_RULES = (
    _Rule(Style.OLD, "[ゐゑぢづ]", _todays_kana),
    _Rule(Style.OLD, "を(?<![^ぁ-ん、。「\\n].)(?=[かとはどりるらっつられ])", _todays_kana),
    _Rule(Style.OLD, f"[ひふへほ]{_AFTER_A_WORD_CHARACTER}(?<!へ(?=の))", _todays_kana, may_start=False),
    _Rule(Style.OLD, f"は{_AFTER_A_WORD_CHARACTER}(?<![にでとてのも].)(?=[ぁ-ん])", _todays_kana, may_start=False),
    _Rule(Style.OLD, f"つ{_AFTER_A_WORD_CHARACTER}(?=[かきくけこしそたちてとぱぴぷぺぽ])", _todays_kana),
    _Rule(Style.OLD, "[やゆよ](?<=[きぎしじちぢにひびみり].)(?<!しよ(?=う))", _todays_kana, may_start=False),
    _Rule(Style.OLD, "[かがさざただなばまやらわけせてれ](?=[うふ])", _long_o),
    _Rule(Style.OLD, "は(?=[うふ])", _long_o, may_start=False),
    _Rule(Style.OLD, f"々(?<={A_KANJI}.)(?={A_KANJI})", lambda match: [_before(match)], may_end=False),
    _Rule(Style.OLD, "[〳〴]〵", _repeated),
    _Rule(Style.DRAWN_OUT, _LENGTHENING, lambda match: [_before(match)], back=1, may_end=False),
    _Rule(Style.DRAWN_OUT, _LENGTHENING, _long_vowel, may_start=False),
    _Rule(Style.DRAWN_OUT, r"([あいうえお])\1{2,200}+", lambda match: [match[1], match[1] * 2], may_start=False),
    _Rule(Style.DRAWN_OUT, "[とよ](?<=りがと|めでと|おはよ)(?![うぅおぉー])", lambda match: [f"{match[0]}う"]),
    _Rule(Style.CASUAL_ENDING, f"[えぇー〜](?<=[{E_ROW[1:]}].)[えぇー〜]{{0,200}}+", _unfused, back=1),
    _Rule(Style.CASUAL_ENDING, "[えぇー〜](?<=え.)[えぇー〜]{0,200}+", _unfused, back=1, may_start=False),
    _Rule(Style.CASUAL_ENDING, "[いぃー〜](?<=[ちみり].)[ぃー〜]{0,200}+", _unfused, back=1, may_start=False),
    _Rule(Style.CASUAL_ENDING, f"[えぇ](?<={A_KANJI}.)[えぇー〜]{{0,200}}+", lambda _: ["い"], may_start=False),
    _Rule(Style.CASUAL_ENDING, f"[ー〜っッ](?<={A_KANJI}.){_CLIPPED}", lambda _: ["い"], may_start=False),
    # In kana it takes two before the っ: よっ is no よい.
    _Rule(Style.CASUAL_ENDING, f"[ー〜っッ](?<=[ぁ-ん].){_CLIPPED}", _unclipped, back=1, may_start=False),
    # が, だ and で are left out: after a noun they are all but always a particle or the copula.
    _Rule(
        Style.VOICED,
        f"[ぎぐげござじずぜぞづどばびぶべぼ](?<={A_KANJI}.)",
        lambda match: [unvoiced(match[0])],
        may_end=False,
    ),
)
_PATTERNS = [re.compile(rule.pattern) for rule in _RULES]


def find_swaps(text: str, piece_starts: Sequence[int] = (0,)) -> list[Swap]:
    """The text may be several pieces laid end to end. No rule then looks from one into another."""
    lines = "".join(f"\n{text[start:end]}" for start, end in pairwise([*piece_starts, len(text)]))
    line_feeds = [start + before for before, start in enumerate(piece_starts)]
    return [
        Swap(match.start() - rule.back - shift, match.end() - shift, usual, rule.style, rule.may_start, rule.may_end)
        for rule, pattern in zip(_RULES, _PATTERNS, strict=True)
        for match in pattern.finditer(lines)
        if (shift := bisect(line_feeds, match.start()))
        for usual in rule.usual(match)
        if usual
    ]
