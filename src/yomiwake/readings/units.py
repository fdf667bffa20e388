"""Units and currencies that are written in letters or signs."""

import re
import unicodedata
from functools import cache

from yomiwake.readings.sounds import Counter

_LISTING = """
m:めーとる km:きろめーとる cm:せんちめーとる mm:みりめーとる μm:まいくろめーとる nm:なのめーとる
inch:いんち ft:ふぃーと yd:やーど px:ぴくせる pt:ぽいんと dpi:でぃーぴーあい ha:へくたーる
m2:へいほうめーとる km2:へいほうきろめーとる cm2:へいほうせんちめーとる mm2:へいほうみりめーとる
m3:りっぽうめーとる km3:りっぽうきろめーとる cm3:りっぽうせんちめーとる mm3:りっぽうみりめーとる
L/l:りっとる mL/ml:みりりっとる dL/dl:でしりっとる kL/kl:きろりっとる μL/μl:まいくろりっとる cc:しーしー
g:ぐらむ kg/Kg/KG:きろぐらむ mg:みりぐらむ μg:まいくろぐらむ ng:なのぐらむ t:とん lb/lbs:ぽんど oz:おんす
s/sec:びょう ms:みりびょう μs:まいくろびょう ns:なのびょう h/hr/hrs:じかん min/′:ふん ″:びょう
Hz:へるつ kHz/KHz:きろへるつ MHz:めがへるつ GHz:ぎがへるつ THz:てらへるつ rpm:あーるぴーえむ fps:えふぴーえす
W:わっと mW:みりわっと kW/KW/kw:きろわっと MW:めがわっと GW:ぎがわっと
Wh:わっとじ kWh:きろわっとじ MWh:めがわっとじ GWh:ぎがわっとじ
V:ぼると mV:みりぼると kV:きろぼると A:あんぺあ mA:みりあんぺあ Ah:あんぺああわー mAh:みりあんぺああわー
Ω:おーむ kΩ:きろおーむ MΩ:めがおーむ μF:まいくろふぁらど pF:ぴこふぁらど
J:じゅーる kJ:きろじゅーる MJ:めがじゅーる cal:かろりー kcal/Kcal:きろかろりー N:にゅーとん Nm:にゅーとんめーとる
Pa:ぱすかる hPa:へくとぱすかる kPa:きろぱすかる MPa:めがぱすかる mmHg:みりめーとるえいちじー
dB:でしべる lx:るくす lm:るーめん mol:もる mmol:みりもる ppm:ぴーぴーえむ mph:まいるまいじ ch:ちゃんねる
Sv:しーべると mSv:みりしーべると μSv:まいくろしーべると Bq:べくれる
bit:びっと byte:ばいと KB/kB:きろばいと MB:めがばいと GB:ぎがばいと TB:てらばいと PB:ぺたばいと
bps:びーぴーえす kbps/Kbps:きろびーぴーえす Mbps:めがびーぴーえす Gbps:ぎがびーぴーえす
°/°C:ど °F:どえふ ‰:ぱーみる JPY:えん USD:どる EUR:ゆーろ Km/KM:きろめーとる
"""
CURRENCIES = {
    "¥": "えん", "￥": "えん", "\\": "えん", "$": "どる", "€": "ゆーろ", "£": "ぽんど", "￡": "ぽんど",
    "₩": "うぉん", "￦": "うぉん", "₹": "るぴー", "₽": "るーぶる", "฿": "ばーつ", "₫": "どん", "¢": "せんと",
}  # fmt: skip
"""Signs that are written before an amount and said after it."""

_SQUARED_UNITS = [chr(code) for code in range(0x3371, 0x33E0)]  # ㎏, ㎡ and their like.
_MICRO_SIGNS = ["\u00b5" + unit for unit in "mgsL"]
_POWERS = [unit + power for unit in ("m", "km", "cm", "mm") for power in "²³"]
_TWINS = [*_SQUARED_UNITS, *_MICRO_SIGNS, *_POWERS, *"℃℉ℓ\u2126"]
_PER = {"h": "じ", "hr": "じ", "時": "じ", "秒": "びょう", "分": "ふん", "日": "にち", "s2": "びょうまいびょう"}
_MISLEADING = re.compile(r"5W1H|[0-9]L[サ判]|[0-9]{3}0s|(?<![0-9.])[3-6]s|[-−][0-9]{2}A|[0-9][AJN][組棟席室]")
_ELECTRICAL = re.compile("[0-9][VW]|電|出力|入力|定格|契約|ヒューズ|ブレーカー")
_ELECTRICAL_CONTEXT = 16


def _counter(reading: str) -> Counter:
    """A loanword changes few numbers: ろっきろ and いっせんち, but いちきろ and いちぎが."""
    if reading.startswith(("せん", "しーしー", "とん")):
        return Counter(reading, clips="一八十")
    if reading.startswith(("き", "か")):
        return Counter(reading, clips="六十百")
    if reading == "ふん":
        return Counter(reading, clips="一六八十百", plosive="三四千万何")
    if reading in ("えん", "じかん"):
        return Counter(reading, endings={"四": "よ"})
    if reading in ("ど", "どえふ"):
        return Counter(reading, irregular={"〇": f"れい|{reading}"})
    return Counter(reading, clips="十" if reading[0] in "しちてぱぴぺぽ" else "")


def _units() -> dict[str, Counter]:
    items = (item.split(":") for item in _LISTING.split())
    readings = {spelling: reading for spellings, reading in items for spelling in spellings.split("/")}
    for twin in _TWINS:
        if reading := readings.get(unicodedata.normalize("NFKC", twin)):
            readings[twin] = reading
    return {spelling: _counter(reading) for spelling, reading in (readings | CURRENCIES).items()}


UNITS = _units()


def _any_of(spellings: list[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_MEASURES = [spelling for spelling in UNITS if spelling != "\\"]
_FIRST = frozenset(spelling[0] for spelling in _MEASURES)
_END = "(?![A-Za-z]|(?<=[0-9])[0-9])"


@cache
def _unit() -> re.Pattern[str]:
    """Compiled on first use, since it takes a noticeable part of the start."""
    return re.compile(f"({_any_of(_MEASURES)}){_END}(?:/({_any_of([*_MEASURES, *_PER])}){_END})?")


def unit_at(text: str, start: int) -> list[tuple[str, str]]:
    """The spellings and readings of the unit that follows a number here: one part for km, and three for km/h."""
    match = _unit().match(text, start) if text[start : start + 1] in _FIRST else None
    if not match or _is_label(match):
        return []
    unit, per = match.groups()
    parts = [(unit, UNITS[unit].reading)]
    return [*parts, ("/", "まい"), (per, _PER.get(per) or UNITS[per].reading)] if per else parts


def _is_label(match: re.Match[str]) -> bool:
    """Whether a lone letter is part of a name, as in 2Lサイズ or the class 3A."""
    text, start = match.string, match.start()
    if len(match[0]) > 1:
        return False
    if any(start in range(*found.span()) for found in _MISLEADING.finditer(text, max(start - 4, 0), start + 3)):
        return True
    nearby = text[max(start - _ELECTRICAL_CONTEXT, 0) : start + _ELECTRICAL_CONTEXT]
    one_digit = text[max(start - 2, 0) : start - 1] not in tuple("0123456789.")
    return match[0] == "A" and one_digit and not _ELECTRICAL.search(nearby)
