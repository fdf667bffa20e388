"""What HTML's elements mean for running text, and which of them are open. No tree is built."""

import re
from collections import Counter
from enum import Enum, auto

from turbohtml import Token


def _names(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


BLOCKS = _names(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html label legend li main menu nav ol p section summary
    table tbody td tfoot th thead tr ul"""
)
PICTURES = _names("embed img input")
VOID = PICTURES | _names("area base br col hr link meta source track wbr")
END_NUMBERS = _names("del ins s strike sub sup")
_NOT_PROSE = _names(
    """code datalist iframe kbd listing math noembed noframes plaintext pre samp script select style svg template
    textarea title tt var xmp"""
)
_ITEMS = _names("dd dt li td th")
_INLINE_CODE_TAG = re.compile(r"<(?P<closes>/?)(?P<name>code|kbd|samp|tt|var)(?=[\s>])", re.IGNORECASE)
_OTHER_KANJI_LANGUAGE = re.compile("(zh|ko|yue|cmn|lzh)(-|$)", re.IGNORECASE)
_LOCAL_NAME = re.compile(r"(?:[^:.]*:)?([^.]*)")


class Content(Enum):
    PROSE = auto()
    FOREIGN = auto()
    """Chinese or Korean, whose kanji are not read in Japanese."""
    NOT_PROSE = auto()


def local_name(token: Token) -> str:
    """Without the prefix of XHTML's <m:math>, or the class of WebVTT's <c.red>."""
    name = _LOCAL_NAME.match(token.tag or "")
    return name[1] if name else ""


def unclosed_code(source: str) -> frozenset[int]:
    """Where tags such as <tt> start that are never closed. What follows one is prose."""
    unclosed: dict[str, list[int]] = {}
    for tag in _INLINE_CODE_TAG.finditer(source):
        starts = unclosed.setdefault(tag["name"].lower(), [])
        if not tag["closes"]:
            starts.append(tag.start())
        elif starts:
            starts.pop()
    return frozenset(start for starts in unclosed.values() for start in starts)


class OpenElements:
    def __init__(self) -> None:
        self._stack: list[tuple[str, Content]] = []
        self._counts = Counter[str]()

    @property
    def content(self) -> Content:
        return self._stack[-1][1] if self._stack else Content.PROSE

    def end_implied(self, name: str) -> None:
        """Close what the start of this element ends, since the end tags of paragraphs and items may be left out."""
        if name in BLOCKS and name not in ("br", "button", "label"):
            self.close("p")
        if name in _ITEMS and self._stack and self._stack[-1][0] in _ITEMS:
            self.close(self._stack[-1][0])

    def open(self, name: str, token: Token) -> None:
        content = Content.NOT_PROSE if name in _NOT_PROSE else self.content
        if content is not Content.NOT_PROSE and (language := token.attr("lang") or token.attr("xml:lang")):
            content = Content.FOREIGN if _OTHER_KANJI_LANGUAGE.match(language) else Content.PROSE
        self._stack.append((name, content))
        self._counts[name] += 1

    def close(self, name: str) -> None:
        """Whatever is still open within the element ends with it."""
        while self._counts[name]:
            closed, _ = self._stack.pop()
            self._counts[closed] -= 1
            if closed == name:
                return
