"""Where sentences start, in a text in the models' spelling."""

import re
from bisect import bisect_right

from yomiwake.text.kana import KANJI

_CLOSER_OF = dict(zip('「『([{【〈《〔“〝"', '」』)]}】〉》〕”〟"', strict=True))
_BRACKET = re.compile(f"[{re.escape(''.join({*_CLOSER_OF, *_CLOSER_OF.values()}))}\n]")
_CLOSERS = re.escape("".join(_CLOSER_OF.values()).replace('"', ""))
_LETTER = f"{KANJI}ぁ-ゖァ-ヺー"

_INNER_MARK = re.compile("[。!?‼⁇⁈⁉.\n].", re.DOTALL)
_END = re.compile(
    f"(?:[。!?‼⁇⁈⁉]|(?<=[{_LETTER}{_CLOSERS}])\\.(?![.0-9A-Za-z]))"
    f"[。!?‼⁇⁈⁉.…‥{_CLOSERS}♪☆★\u2600-\u27bf\U0001f1e6-\U0001faff\u200d ]*+(?:\n[ \n]*\n|\n)?"
    "|\n(?:[ \n]*\n)?"
)
# The sentence goes on in 本当?と聞いた and モーニング娘。の曲.
_GOES_ON = re.compile(f"[、,を]|っ[てと]|とい[うっ]|[とのがはにでもや][{KANJI}ァ-ヺ0-9A-Za-z]")
# After a quotation, it also goes on in 「誰だ?」とたずねた, but not in 「誰だ?」ところが返事はない.
_TAKEN_UP = re.compile(
    "と(?!ころ|ても|にかく|もかく|つぜん|たん|うとう|りあえず|きどき)|など|なんて|の(?!ち)|が(?![っら])|は(?![いじっ])"
    "|に(?!わか)|で(?!も)|も(?![うしちっ])|や(?![がはっ])|だ(?![がかけれっ])|だっ[たて]|から|まで|より|へ|じゃ|みたい"
    "|ばかり|ほど|[くぐ]らい|[・…―]|[「『][^」』。]{0,80}[」』](?:と|など|の|を)"
)
_AROUND_SENTENCES = '「『(“〝"'
_BEFORE_SENTENCE = re.compile(f"[。!?‼⁇⁈⁉.\n {_CLOSERS}]")
_IN_A_NAME = re.compile("(?<=[0-9A-Za-z])[!?][0-9A-Za-zァ-ヺ=]")  # Yahoo!ニュース


def find_breaks(text: str) -> list[int]:
    """The offsets at which the second and later sentences start. Nothing within quotes or brackets is one."""
    if not _INNER_MARK.search(text):
        return []
    edges = _bracketed(text)
    breaks = []
    for match in _END.finditer(text):
        end = match.end()
        if end == len(text):
            break
        if text[end - 1] != "\n":
            if _is_inside(edges, end) or _GOES_ON.match(text, end) or _IN_A_NAME.match(text, end - 1):
                continue
            if _is_inside(edges, match.start()) and _continues_after_brackets(text, edges, match.start(), end):
                continue
        breaks.append(end)
    return breaks


def _continues_after_brackets(text: str, edges: list[int], mark: int, end: int) -> bool:
    """Brackets that hold a whole sentence end it, unless they began inside another or a particle takes them up."""
    opening = edges[bisect_right(edges, mark) - 1] - 1
    if text.startswith("。」「", end - 2):  # A dialogue.
        return False
    if text[opening] not in _AROUND_SENTENCES or _TAKEN_UP.match(text, end):
        return True
    return opening > 0 and not _BEFORE_SENTENCE.match(text, opening - 1)


def _bracketed(text: str) -> list[int]:
    """The first and last offsets inside each outermost pair, in one sorted list. A bracket without a mate is text."""
    spans: list[tuple[int, int]] = []
    open_at: dict[str, list[int]] = {}
    for match in _BRACKET.finditer(text):
        bracket, at = match[0], match.start()
        if bracket == "\n":
            open_at.clear()
        elif open_at.get(bracket):
            start = open_at[bracket].pop()
            for others in open_at.values():
                del others[bisect_right(others, start) :]
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start + 1, at + 1))
        elif bracket in _CLOSER_OF:
            open_at.setdefault(_CLOSER_OF[bracket], []).append(at)
    return [edge for span in spans for edge in span]


def _is_inside(edges: list[int], offset: int) -> bool:
    return bisect_right(edges, offset) % 2 == 1
