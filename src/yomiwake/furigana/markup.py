"""The passages of HTML and XHTML: one for each run of text between block tags. No tree is built."""

import re
from collections.abc import Iterator

from turbohtml import Token, TokenType, tokenize

from yomiwake.furigana.passages import STAND_IN, Passage, Tag
from yomiwake.furigana.plain import APPARATUS, NOTE
from yomiwake.furigana.rubies import Ruby
from yomiwake.text.kana import KANJI


def _names(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


_BLOCKS = _names(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html label legend li main menu nav ol p section summary
    table tbody td tfoot th thead tr ul"""
)
_NOT_PROSE = _names(
    """code datalist iframe kbd listing math noembed noframes plaintext pre samp script select style svg template
    textarea title tt var xmp"""
)
_PICTURES = _names("embed img input")
_VOID = _PICTURES | _names("area base br col hr link meta source track wbr")
_END_AT_NEXT_BLOCK = _names("dd dt li p td th")
"""Their end tags may be left out."""
_OTHER_KANJI_LANGUAGE = re.compile("(zh|ko|yue|cmn|lzh)(-|$)", re.IGNORECASE)

_IS_XML = re.compile(r"\A\W*<\?xml|<html[^<>]*xmlns=")
# An HTML tokenizer would take <title/> for the start of a title, and end a CDATA section at its first >.
_XML_ONLY = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<(?:iframe|script|style|textarea|title)\b[^<>]*+(?<=/)>", re.DOTALL
)
_HIDDEN = "\uffff"
"""No character of a text. It masks what gets no ruby."""
_LETTER = f"[{KANJI}ぁ-ゖァ-ヺー]"
_WRAPPED_LINE = re.compile(f"(?<={_LETTER})[\r\n][ \t\r\n]*+(?={_LETTER})")
_HIDDEN_RUN = re.compile(f"{_HIDDEN}+")


def html_passages(source: str, *, xml: bool = False) -> Iterator[Passage]:
    reader = _Reader(source)
    for token in tokenize(_masked(source, xml), resolve_references=False, capture_source=True):
        if finished := reader.read(token):
            yield finished
    yield reader.finish()


def _masked(source: str, xml: bool) -> str:
    """The source as one line of the same length, so that a token's column is its offset, with nothing left out."""
    if xml or _IS_XML.search(source):
        source = _XML_ONLY.sub(_as_comment, source)
    # HTML may have been made from Aozora Bunko's text. No tag is put in its place, since it may be within one.
    source = NOTE.sub(_as_hidden, APPARATUS.sub(_as_hidden, source))
    return source.replace("\r", " ").replace("\n", " ").replace("</>", "<!>")


def _as_hidden(match: re.Match[str]) -> str:
    return re.sub("[^>\"']", _HIDDEN, match[0])


def _as_comment(match: re.Match[str]) -> str:
    return "<!".ljust(len(match[0]) - 1) + ">"


class _Reader:
    def __init__(self, source: str) -> None:
        self._source, self._passage = source, Passage()
        self._in_block = False
        """Whether any block has begun. In a bare fragment, a line break is more likely meant than wrapped."""
        self._skipped_name, self._skipped_depth = "", 0
        self._open_rubies = 0
        self._base_start = 0
        self._annotation = ""
        """The ``rt``, ``rp`` or ``rtc`` that is open."""
        self._reading: list[str] = []

    def read(self, token: Token) -> Passage | None:
        """Take one token, and return the passage that it ends, if any."""
        name = token.tag or ""
        if self._skipped_depth and self._skips(token, name):
            return None
        if token.type in (TokenType.TEXT, TokenType.CHARACTER_REFERENCE):
            self._read_text(token)
            return None
        opens = token.type == TokenType.START_TAG
        start, end = token.col, token.col + len(token.source or "")
        if opens and not (token.self_closing or name in _VOID) and _is_not_prose(token):
            self._skipped_name, self._skipped_depth = name, 1
            self._passage.add_spelled(STAND_IN, start, end)
        elif name in ("ruby", "rb", "rt", "rp", "rtc"):
            if not token.self_closing:
                self._read_ruby_tag(name, opens)
        elif name in _PICTURES:
            self._passage.add_spelled(STAND_IN, start, end)
        elif not name or token.self_closing or name in _VOID:
            self._passage.tags.append(Tag(start, end, "empty"))
        else:
            self._passage.tags.append(Tag(start, end, "open" if opens else "close", name))
        if name in _BLOCKS and not (name == "br" and self._open_rubies):
            self._in_block |= name != "br"
            return self.finish()
        return None

    def finish(self) -> Passage:
        if self._open_rubies:
            self._end_base()
        finished, self._passage = self._passage, Passage()
        self._open_rubies, self._annotation = 0, ""
        return finished

    def _skips(self, token: Token, name: str) -> bool:
        if self._skipped_name in _END_AT_NEXT_BLOCK and name in _BLOCKS and name != "br":
            self._skipped_depth = 0
            return False
        if name == self._skipped_name and not token.self_closing:
            self._skipped_depth += 1 if token.type == TokenType.START_TAG else -1
        return True

    def _read_text(self, token: Token) -> None:
        start, data = token.col, token.data or ""
        if self._annotation:
            self._reading += [data] if self._annotation == "rt" else []
        elif token.type == TokenType.CHARACTER_REFERENCE:
            self._passage.add_spelled(data, start, start + len(token.source or ""))
        elif not (self._open_rubies and data.isspace()):
            self._add_text(data, start)

    def _add_text(self, masked: str, start: int) -> None:
        """A word runs on across what is hidden, and across a line that is wrapped within a block."""
        text, done = self._source[start : start + len(masked)], 0
        gaps = [*_HIDDEN_RUN.finditer(masked), *(_WRAPPED_LINE.finditer(text) if self._in_block else ())]
        for gap_start, gap_end in sorted(gap.span() for gap in gaps):
            self._passage.add_text(text[done:gap_start], start + done)
            done = max(done, gap_end)
        self._passage.add_text(text[done:], start + done)

    def _read_ruby_tag(self, name: str, opens: bool) -> None:
        """Everything within ``<ruby>`` is the author's. Any of these tags ends an annotation that is open."""
        if self._open_rubies and (self._annotation == "rt" or name == "ruby"):
            self._end_base()
        self._annotation = name if opens and name in ("rt", "rp", "rtc") else ""
        if name == "ruby":
            self._open_rubies = max(self._open_rubies + (1 if opens else -1), 0)
            self._base_start, self._reading = len(self._passage), []

    def _end_base(self) -> None:
        if self._base_start < len(self._passage):
            self._passage.given.append(Ruby(self._base_start, len(self._passage), "".join(self._reading).strip()))
        self._base_start, self._reading = len(self._passage), []


def _is_not_prose(token: Token) -> bool:
    language = token.attr("lang") or token.attr("xml:lang") or ""
    return token.tag in _NOT_PROSE or (token.tag != "html" and _OTHER_KANJI_LANGUAGE.match(language) is not None)
