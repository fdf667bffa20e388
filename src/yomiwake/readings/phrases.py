"""The reading of a number with its counter, given the text around them and what the model made of them."""

import re
from typing import NamedTuple

from yomiwake.readings.counters import CHOICES, COUNTERS, IDIOMS
from yomiwake.readings.numerals import SIGNS, Number, say
from yomiwake.readings.sounds import Counter, apply, clipping_before, join
from yomiwake.text.kana import has_kanji

CONTEXT = 6
"""How many characters on each side the rules look at."""

_MONTH = re.compile(r"[0-9一二三四五六七八九十〇今来先毎同翌本正]月の? ?$")
_ERA = re.compile("(明治|大正|昭和|平成|令和|第)$")
_CLOCK = re.compile(f"[{SIGNS}]時間?$")
_TENTHS = re.compile(f"([{SIGNS}]割|(3[4-9]|4[0-2]|三十[五六七八九])度|腹)$")
_TENTHS_AFTER = re.compile(f"咲|袖|丈|音符|休符|[{SIGNS}]厘")
_DURATION = re.compile(f"中|間|目|分|後|あたり|当た?り|おき|平均|[{SIGNS}]+[回度食個本杯]")
_MINUTES_BEFORE = re.compile(f"(あと|約|徒歩|歩いて|車で|残り|[{SIGNS}]時間?)$")
_MINUTES_AFTER = re.compile(
    "間(?!に合)|後(?!悔)|前(?!向)|ほど|程度|[くぐ]らい|おき|ごと|以内|足らず|遅れ|かか[らりるっ]"
)
_HOUR_AFTER = re.compile(f"半|ごろ|頃|過ぎ|[{SIGNS}]+分")
_CLOCK_QUESTION = re.compile("から|まで(?!も|[経た])|に(?!な[くいっれ]|も)|です|でし|ごろ|頃|発|着")
_DAY = re.compile(f"[{SIGNS}]+日")
_AGE_LIMIT = re.compile("以上|以下|未満|代|[~〜]")
_ROUGH_BEFORE = re.compile(f"(?<![{SIGNS}月])([2-5二三四五](?=[、,・])|[2二])[、,~〜・]$")
_ROUGH_AFTER = re.compile(f"[、,・][5五](?![{SIGNS}])[^、,・。]")
_LAST_OF_RANGE = re.compile(f"[、~〜・-][{SIGNS}]{{1,2}}([月時])")
_LAST_OF_NATIVE_RANGE = re.compile(f"[~〜-]([{SIGNS}]{{1,3}})([日人つ])")

_SINO_JAPANESE = re.compile(
    "[かきくけこさしすせそたちつてと](?:[ゃゅょ][んうく]?|[んうい])|[かこさしせそてと][くつ]|し"
)
"""The shape of a kanji's Chinese reading, before which 一 is いっ: 一計, 一矢."""

_OPEN_IN_DIGITS = frozenset(("日", "分", "品", "組", "通り", "文字", "缶", "棟"))
"""The counters whose other readings also occur after digits."""
_OTHER_ENDINGS = {"〇": ("れい", "まる"), "四": ("し", "よ"), "七": ("しち",), "九": ("く",)}
_OTHER_NAMES = {
    "一": ("ひとつ", "わん"), "二": ("つー",), "三": ("すりー",), "四": ("ふぉー",),
    "五": ("ふぁいぶ",), "七": ("せぶん",),
    "十": ("とお",), "四十": ("しじゅう",), "四十七": ("しじゅうしち",), "四十八": ("しじゅうはっ", "しじゅうはち"),
    "万": ("よろず", "ばん"), "八百万": ("やおよろず",), "五七五": ("ごしちご",), "七五三": ("しちごさん",),
}  # fmt: skip
_NATIVE_NAMES = {"一": "ひと", "二": "ふた", "三": "み", "五": "いつ", "六": "む", "八": "や", "千": "ち"}


class Context(NamedTuple):
    before: str
    after: str
    """The text after the counter or, where there is none, after the numeral."""
    number_reading: str
    next_reading: str
    """The model's reading of the counter, or of whatever word follows."""


def read_counted(numeral: str, spelling: str, context: Context) -> tuple[Number, str]:
    """Read a numeral before one of ``COUNTERS``."""
    before, after = context.before, context.after
    dated = spelling == "日" and _MONTH.search(before) is not None
    timed = spelling in ("分", "秒") and (_CLOCK.search(before) is not None or before.endswith("分"))
    exact = dated or timed or spelling in ("月", "時", "世紀") or (spelling == "日" and numeral[0] == "0")
    number = say(numeral, counted=True, exact=exact or _ERA.search(before) is not None)
    if number.signs == "四五":
        number = number.said_as("しご")

    if numeral + spelling in IDIOMS and not before.endswith("第"):
        return apply(number, IDIOMS[numeral + spelling])
    if dated and number.signs == "一":
        return apply(number, "つい|たち")
    if spelling == "分" and (_TENTHS.search(before) or _TENTHS_AFTER.match(after)):
        return join(number, Counter("ぶ", endings={"九": "く"} if after.startswith("九") else {}))
    if spelling == "時" and after.startswith("間"):
        return join(number, COUNTERS["時間"]._replace(reading="じ"))

    usual = join(number, COUNTERS[spelling], regular=_is_regular(number, spelling, context))
    if timed or _is_settled(numeral, spelling, context):
        return usual
    for choice in CHOICES.get(number.signs + spelling, ()):
        own, _, counter = choice.partition("|")
        chosen = own + counter == (context.number_reading + context.next_reading).strip()
        if chosen or (counter == context.next_reading and counter not in (usual[1], COUNTERS[spelling].reading)):
            return apply(number, choice)
    return usual


def read_uncounted(numeral: str, context: Context, *, before_noun: bool) -> Number:
    """Read a numeral before any other word, keeping the model's reading if that is a possible one."""
    number = say(numeral, counted=before_noun)
    last, model = number.signs[-1], context.number_reading
    if range_end := _LAST_OF_RANGE.match(context.after):
        return join(say(numeral, counted=True, exact=True), COUNTERS[range_end[1]])[0]
    if first_of_range := _first_of_native_range(numeral, context):
        return first_of_range
    if (
        numeral in ("4", "四")
        and _ROUGH_AFTER.match(context.after)
        and not context.before.endswith(("、", ",", "第", "月"))
    ):
        return number.ending_in("し")
    if numeral == "四" and context.after.startswith(("半期", "半世紀")):
        return number.ending_in("し")

    clips = before_noun and last in clipping_before(context.next_reading)
    compound = numeral == "一" and not has_kanji(context.after[1:2]) and _SINO_JAPANESE.fullmatch(context.next_reading)
    if clips and (last == "十" or compound or model == number.clipped().reading):
        return number.clipped()
    in_kanji = not numeral[-1].isascii()
    for ending in _OTHER_ENDINGS.get(last, ()) if in_kanji or before_noun or last == "〇" else ():
        if model == number.ending_in(ending).reading:
            return number.ending_in(ending)
    if model in _OTHER_NAMES.get(number.signs, ()) or (before_noun and model == _NATIVE_NAMES.get(number.signs)):
        return number.said_as(model)
    return number


def _first_of_native_range(numeral: str, context: Context) -> Number | None:
    """A number that has another name before its counter takes the counter along: 3〜5日 is みっか〜いつか."""
    range_end = _LAST_OF_NATIVE_RANGE.match(context.after)
    if not range_end:
        return None
    last, spelling = range_end.groups()
    first = say(numeral, counted=True)
    is_rough = (first.signs, say(last).signs) == ("二", "三") and spelling != "つ"  # にさんにち
    if is_rough and not _MONTH.search(context.before):
        return None
    number, counter = read_counted(numeral, spelling, Context(context.before, context.after[range_end.end() :], "", ""))
    is_native = spelling != "人" or counter != COUNTERS[spelling].reading
    return number.said_as(number.reading + counter) if is_native else None


def is_time(phrase: str, before: str, after: str) -> bool:
    """Whether 十分, 五月, 一時 or their like must be minutes, a month or an hour here."""
    if len(phrase) != 2:
        return False
    if phrase[1] == "分":
        return bool(_MINUTES_BEFORE.search(before) or _MINUTES_AFTER.match(after))
    if phrase[1] == "月":
        return before.endswith("年") or _DAY.match(after) is not None or (phrase == "五月" and not has_kanji(after[:1]))
    if phrase == "何時" and _CLOCK_QUESTION.match(after):
        return True
    return phrase[1] == "時" and (before.endswith(("午前", "午後")) or _HOUR_AFTER.match(after) is not None)


def _is_regular(number: Number, spelling: str, context: Context) -> bool:
    """Whether the context calls for にじゅっさい rather than はたち, ににんまえ rather than ふたり, and so on."""
    if context.before.endswith("第"):
        return True
    if spelling == "組":
        return context.before.endswith("年")
    if spelling == "人":
        return context.after.startswith(("前", "称", "三脚"))
    if spelling in ("歳", "才"):
        return _AGE_LIMIT.match(context.after) is not None or context.before.endswith(("~", "〜"))
    if spelling == "日" and (rough := _ROUGH_BEFORE.search(context.before)):
        return say(rough[1]).signs + number.signs in ("二三", "四五", "五六")
    return False


def _is_settled(numeral: str, spelling: str, context: Context) -> bool:
    """Whether the neighbours rule out every other reading, whatever the model chose."""
    if numeral[-1].isascii() and spelling not in _OPEN_IN_DIGITS:
        return True
    if context.before.endswith("第") and spelling != "国":  # 第三国 is だいさんごく.
        return True
    if spelling == "日":
        return _DURATION.match(context.after) is not None
    if spelling == "つ":
        return not has_kanji(context.after[:1])
    return numeral == "10" or is_time(numeral + spelling, context.before, context.after)
