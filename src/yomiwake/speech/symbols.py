"""How the signs that no number took are said: as a word, as a pause, or not at all."""

import re
from bisect import bisect_left

from yomiwake.readings.units import CURRENCIES, UNITS
from yomiwake.speech.operators import NUMBER_AFTER, OPERAND, PAUSE, say_between_numbers
from yomiwake.speech.terms import ABBREVIATIONS, GREEK_NAMES
from yomiwake.speech.utterance import Utterance
from yomiwake.text.kana import KANJI, to_katakana

STOPS = "。？！"

_NAMES = {
    "°": "ド", "&": "アンド", "%": "パーセント", "+": "プラス", "±": "プラスマイナス", "÷": "ワル", "=": "イコール",
    "≠": "ノットイコール", "≒": "ニアリーイコール", "≈": "ニアリーイコール", "≦": "ショーナリイコール",
    "≤": "ショーナリイコール", "≧": "ダイナリイコール", "≥": "ダイナリイコール", "√": "ルート", "∞": "ムゲンダイ",
    "∫": "インテグラル", "∠": "カク", "@": "アットマーク", "〒": "ユービンバンゴー", "№": "ナンバー",
    "§": "セクション", "♯": "シャープ", "♭": "フラット", "×": "バツ", "♂": "オス", "♀": "メス",
    "㈱": "カブシキガイシャ", "㈲": "ユーゲンガイシャ",
    **{sign: to_katakana(unit.reading) for sign, unit in UNITS.items() if sign in CURRENCIES and sign != "\\"},
}  # fmt: skip
_PUNCTUATION = {
    **dict.fromkeys("、,;:()[]{}【】〔〕…‥―—─|→←⇒⇔※/\t", PAUSE),
    **dict.fromkeys("。\n\r\v\f\x85\u2028\u2029", "。"),
    "?": "？",
    "!": "！",
}
_COMPARISONS = {"<": "ショーナリ", ">": "ダイナリ", "×": "カケル"}
_CONTEXT = 24

_WORD = f"[{KANJI}ァ-ヺーA-Za-zα-ω0-9]"
_JAPANESE = re.compile(f"[{KANJI}ぁ-ゖァ-ヺー]")
_KATAKANA = re.compile("[ァ-ヺー]")
_KATAKANA_ROW = re.compile("[ァ-ヺー・]*")
_SHORTEST_LIST = 3


def say_sign(utterance: Utterance, index: int) -> str:
    """Katakana, ``PAUSE``, one of ``STOPS``, or nothing."""
    said = say_between_numbers(utterance, index)
    return _say_between_words(utterance, index) if said is None else said


def _say_between_words(utterance: Utterance, index: int) -> str:
    text, offset = utterance.text, utterance.starts[index]
    sign, previous, following = text[offset], text[max(offset - 1, 0) : offset], text[offset + 1 : offset + 2]
    joins_latin = (previous + following).isascii() and previous.isalnum() and following.isalnum()
    match sign:
        case "〜":
            return _say_wave(previous, text[offset + 1 : offset + _CONTEXT])
        case "ー":
            return "ー"
        case ".":
            return _say_dot(utterance, index, joins_latin)
        case " ":
            apart = _both(_JAPANESE, previous, following) or (previous.isdigit() and following.isdigit())
            return PAUSE if apart else ""
        case "・":
            return "" if _joins_one_name(utterance, index) else PAUSE
        case "-":
            return PAUSE if " " in previous + following or _both(_JAPANESE, previous, following) else ""
        case "/" if previous == "円" or (joins_latin and not (previous + following).isdigit()):
            return "パー" if previous == "円" else ""
        case "=" if _both(_KATAKANA, previous, following) or "=" in previous + following:
            return ""
        case "#":
            return "シャープ" if previous.isascii() and previous.isalpha() else _say_hash(following)
        case "★" | "☆" if following.isdigit():
            return "ホシ"
        case "<" | ">" | "×" if _is_between(_WORD if sign == "×" else OPERAND, text, offset):
            return _COMPARISONS[sign]
        case "×" if following.isdigit():
            return "カケル"
        case "○" | "◯" if previous not in "\n。":
            return "マル"
    return _NAMES.get(sign) or GREEK_NAMES.get(sign.lower()) or _PUNCTUATION.get(sign, "")


def _joins_one_name(utterance: Utterance, index: int) -> bool:
    """Whether this ・ is that of レオナルド・ダ・ヴィンチ or コーヒー・カップ, and not of a list."""
    text, offset = utterance.text, utterance.starts[index]
    sides = [text[max(offset - _CONTEXT, 0) : offset][::-1], text[offset + 1 : offset + _CONTEXT]]
    if not all(re.match("[ァ-ヺーA-Z]", side) for side in sides):
        return False
    before, after = (len(row[0]) for side in sides if (row := _KATAKANA_ROW.match(side)))
    first, stop = (bisect_left(utterance.starts, edge) for edge in (offset - before, offset + 1 + after))
    words = [part.word for part in utterance.parts[first:stop] if part.word.surface != "・"]
    if any(word.subpos == "人名" or len(word.surface) == 1 for word in words):
        return True
    items = text.count("・", offset - before, offset + after + 1) + 1
    return items < _SHORTEST_LIST and bool(before and after) and not all(word.subpos == "地名" for word in words)


def _say_wave(previous: str, after: str) -> str:
    """A wave dash lengthens a vowel, joins the ends of a range, or brackets a subtitle."""
    if re.match(f"{_WORD}|[)①-⑳Ⅰ-Ⅻ]", previous) and re.match(f" ?(?:{_WORD}|[①-⑳Ⅰ-Ⅻ])", after):
        return PAUSE if re.match("[^〜、。]+〜(?:$|[」』)\n])", after) else "カラ"
    if previous == ")":
        return "カラ"
    if re.match("[ぁ-ゖァ-ヺ]", previous):
        return "カラ" if NUMBER_AFTER.match(after) else "ー"
    return ""


def _say_dot(utterance: Utterance, index: int, joins_latin: bool) -> str:
    text, offset = utterance.text, utterance.starts[index]
    word = utterance.parts[index - 1].word.surface if index else ""
    is_initial = len(word) == 1 and word.isascii() and word.isupper()
    if word in ABBREVIATIONS or is_initial or "." in (word, text[offset + 1 : offset + 2]):
        return PAUSE if word == "." else ""
    if joins_latin or (text[offset + 1 : offset + 4].isascii() and text[offset + 1 : offset + 4].isalpha()):
        return "テン" if word.isdigit() and text[offset + 1].isdigit() else "ドット"
    is_list_number = word.isdigit() and len(word) < 3 and offset + 1 < len(text)
    return PAUSE if is_list_number else "。"


def _say_hash(following: str) -> str:
    if following.isdigit():
        return "ナンバー"
    return "ハッシュタグ" if following.isalpha() else ""


def _both(pattern: re.Pattern[str], previous: str, following: str) -> bool:
    return bool(pattern.match(previous) and pattern.match(following))


def _is_between(operand: str, text: str, offset: int) -> bool:
    before, after = text[max(offset - 2, 0) : offset], text[offset + 1 : offset + 3]
    return bool(re.search(f"{operand} ?$", before) and re.match(f" ?{operand}", after))
