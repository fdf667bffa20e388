"""Normalise a text's characters for the models. This is the only map from their offsets back to the text's."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from yomiwake.text.kana import to_narrow
from yomiwake.text.links import find_links
from yomiwake.text.patterns import A_KANJI, A_LETTER

Tag = tuple[str, str]
SPACE: Tag = ("特殊", "空白")
SYMBOL: Tag = ("特殊", "記号")
LINK: Tag = ("名詞", "普通名詞")

_LONGEST_UNIT = 12
"""How much of a link or a grapheme cluster the model sees."""

_JAPANESE = "ぁ-ゖゝゞァ-ヾ\u4e00-\u9fff、。々「」『』【】"
_NOT_PLAIN = re.compile(f"[^{_JAPANESE}0-9A-Za-z]")
# Any other character is a grapheme cluster by itself, and is already spelled as the models know it.
_NOTABLE = re.compile(f"[^{_JAPANESE}!#-?A-\\[\\]-~\u3003-\u3029‐-‧※℃→←↑↓−■□▲△▼▽◆◇○◎●★☆♪×①-⑳]")
_RESERVED = {" ": SPACE, "\t": SPACE, '"': SYMBOL, "\\": SYMBOL, "@": SYMBOL}
"""Characters that Juman++'s format can only carry as words of their own."""
_LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
_INVISIBLE = "\u200b\u2060\ufeff"
_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]"
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Characters that stand for a run of others: Ⅲ, ㌔, ㍻, ㎏, № and ﬁ.
_PACKED = re.compile("[\u2160-\u216b\u2170-\u217b\u32ff-\u33ff№℡\ufb00-\ufb06]")
_TWINS = str.maketrans("~∼\u2011\u2012\u2014\u00b5", "〜〜\u2010\u2212\u2015\u03bc")
"""Wave dashes, hyphens, minus signs, dashes and micro signs that differ by the system on which they were typed."""
_TWIN = re.compile(f"[{''.join(map(chr, _TWINS))}]")
_COMPATIBLE = re.compile("[\uff61-\uff9f\u2f00-\u2fd5]+")  # Half-width katakana, and the radicals of text from PDFs.
_STAND_IN = re.compile(
    "゛(?<=[うかきくけこさしすせそたちつてとはひふへほウカキクケコサシスセソタチツテトハヒフヘホゝヽｳｶ-ﾄﾊ-ﾎ].)|゜(?<=[はひふへほハヒフヘホﾊ-ﾎ].)"
    f"|ヵ(?<={A_KANJI}.)(?<![一二三四五六七八九十百千万数何幾].)(?={A_KANJI})|／(?<={A_LETTER}{{2}}.)″?＼"
)
"""Characters that are typed for others: カ゛ for ガ, 霞ヵ関 for 霞ヶ関, and Aozora Bunko's いろ／＼ for いろ〳〵."""
_MEANT = str.maketrans("゛゜ヵ／″＼", "\u3099\u309aヶ〳\u3099〵")
_LONG_MARKS = {"〱": "〳〵", "〲": "〴〵", "〳\u3099": "〴"}


class Spelling(NamedTuple):
    """A text for the models, with a line feed for each line break. Offsets count its own characters."""

    text: str
    plain: bool = True
    """Whether the model's words are right for the original as they are."""
    cuts: tuple[int, ...] = ()
    joins: tuple[int, ...] = ()
    marks: Mapping[int, tuple[int, Tag]] = MappingProxyType({})
    """The end and the tag of each word that needs no model, by its start."""
    offsets: Sequence[int] | None = None
    """The original offset of each offset at which a word may start or end, unless they are all the same."""


class _Unit(NamedTuple):
    """A stretch of the original that no word boundary may cut. With a tag, it is a word of its own."""

    start: int
    end: int
    text: str
    tag: Tag | None


def spell(text: str) -> Spelling:
    if not _NOT_PLAIN.search(text) and "ヵ" not in text:
        return Spelling(text)
    narrow = to_narrow(_STAND_IN.sub(lambda match: match[0].translate(_MEANT), text))
    units = list(_units(text, narrow))
    narrow = without_twins(narrow)
    if not units:
        return Spelling(narrow, plain=False)
    parts, offsets, joins, marks = list[str](), list[int](), list[int](), {}
    done = 0
    for start, end, spelled, tag in units:
        spelled = spelled[:_LONGEST_UNIT]
        parts += narrow[done:start], spelled
        offsets += range(done, start)
        at = len(offsets)
        offsets += [start] * len(spelled)
        joins += range(at + 1, len(offsets))
        if tag:
            marks[at] = len(offsets), tag
        done = end
    offsets += range(done, len(text) + 1)
    cuts = {edge for start, (end, _) in marks.items() for edge in (start, end)} - {0, len(offsets) - 1}
    return Spelling("".join(parts) + narrow[done:], False, tuple(sorted(cuts)), tuple(joins), marks, offsets)


def usual_spelling(text: str) -> str:
    """Compose half-width katakana and decomposed dakuten, and drop variation selectors."""
    text = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _SELECTORS.sub("", text))
    return unicodedata.normalize("NFC", text)


def without_twins(text: str) -> str:
    """Of characters that people take for one, such as ～ and 〜, keep one."""
    return text.translate(_TWINS) if _TWIN.search(text) else text


def _units(text: str, narrow: str) -> Iterator[_Unit]:
    done = 0
    for start, end in find_links(text, narrow):
        if _is_boundary(narrow, start) and _is_boundary(narrow, end):
            yield from _clusters(narrow[done:start], done)
            yield _Unit(start, end, narrow[start:end], LINK)
            done = end
    yield from _clusters(narrow[done:], done)


def _clusters(text: str, base: int) -> Iterator[_Unit]:
    """The grapheme clusters that hold a notable character."""
    done = 0
    while match := _NOTABLE.search(text, done):
        start = match.start()
        if match[0] in _RESERVED and _is_boundary(text, start + 1):
            done = start + 1
            yield _Unit(base + start, base + done, match[0].replace("\t", " "), _RESERVED[match[0]])
            continue
        if start > done and not _is_boundary(text, start):
            start -= 1
        done = _cluster_end(text, start)
        yield _Unit(base + start, base + done, *_respell(text[start : min(done, start + 2 * _LONGEST_UNIT)]))


def _respell(cluster: str) -> tuple[str, Tag | None]:
    first = cluster[0]
    if first in _LINE_ENDS:
        return "\n", SPACE
    if first.isspace() or first in _INVISIBLE:
        return " ", SPACE
    spelled = usual_spelling(cluster)
    if not spelled or unicodedata.category(first) in ("Cc", "Cf", "Cs"):
        return " ", SYMBOL
    if spelled in _LONG_MARKS:
        return _LONG_MARKS[spelled], None
    if _PACKED.fullmatch(spelled):
        return unicodedata.normalize("NFKC", spelled).replace("\u2215", "/"), None
    return without_twins(spelled), SYMBOL if first in _RESERVED or _unicode_pattern(_EMOJI).search(cluster) else None


def _cluster_end(text: str, start: int) -> int:
    """Match within a window, since ``\\X`` looks back over every flag that came before."""
    window = 16
    while (length := _unicode_pattern(r"\X").match(text[start : start + window]).end()) == window:
        window *= 4
    return start + int(length)


def _is_boundary(text: str, offset: int) -> bool:
    """Whether clusters part here. One of the two neighbours must be an ordinary character."""
    pair = text[max(offset - 1, 0) : offset + 1]
    if not 0 < offset < len(text) or all(match[0] in _RESERVED for match in _NOTABLE.finditer(pair)):
        return True
    return _cluster_end(pair, 0) == 1


@cache
def _unicode_pattern(pattern: str) -> Any:
    import regex  # Slow to import, and most texts never need it.

    return regex.compile(pattern)
