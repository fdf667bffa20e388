"""The passages of Markdown, and ruby that leaves its emphasis whole."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import pyromark

from yomiwake.documents.elements import unclosed_code
from yomiwake.documents.encoded import character_offsets
from yomiwake.documents.markup import MarkupReader
from yomiwake.documents.masks import CODE, HIDDEN, TEMPLATE_CODE, masked
from yomiwake.documents.notations import Style, insertions
from yomiwake.documents.passages import STAND_IN, Edit, Passage, Placed, Ruby, Tag

_OPTIONS = (
    pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
)
_LONE_CR = re.compile("\r(?!\n)")
_BYTE_ORDER_MARK = re.compile("\\A\ufeff")
_FRONT_MATTER = re.compile(
    r"\A\ufeff?(---|\+\+\+)[ \t]*\r?\n(?!\s*\n).*?^(?:\1|\.\.\.)[ \t]*(?=\r?$)", re.DOTALL | re.MULTILINE
)
_PRICE_SIGN = re.compile(r"\$(?=\d[^$]*+\$\d)")
"""The parser would take 5と in $5と$6 for a formula."""
_EMPHASIS = ("Emphasis", "Strong", "Strikethrough")
_UNREAD = ("CodeBlock", "Image", "HtmlBlock")
_LABELLED_BY_TEXT = ("Shortcut", "Collapsed", "Autolink", "Email", {"WikiLink": {"has_pothole": False}})
"""Links whose text is also their target, such as [猫] and [[猫]]."""
_AFTER_BACKSLASH = re.compile(r"\\\w")
_WORD_JOINER = "\u2060"
_JOINER = re.compile(_WORD_JOINER)
_IN_TABLE = "table"


def markdown_passages(source: str) -> list[Passage]:
    seen = source
    for pattern, mask in (_LONE_CR, "\n"), (_FRONT_MATTER, " "), (_BYTE_ORDER_MARK, "\n"), (TEMPLATE_CODE, CODE):
        seen = masked(seen, pattern, mask)
    data = masked(seen, _PRICE_SIGN, "%").encode(errors="replace")
    offsets = character_offsets(data)
    reader = _Reader(source, masked(seen, _JOINER, HIDDEN))
    for event, span in pyromark.events_with_range(data.decode(), options=_OPTIONS):
        reader.read(*_named(event), int(offsets[span["start"]]), int(offsets[span["end"]]))
    reader.markup.finish(len(source))
    return reader.markup.passages


def _named(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dict of one name and what belongs to it."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Reader:
    def __init__(self, source: str, seen: str) -> None:
        self._source, self._seen = source, seen
        self.markup = MarkupReader(source, seen, unclosed_code(seen))
        self._unread_depth = 0
        self._label_start: int | None = None

    def read(self, event: str, detail: Any, start: int, end: int) -> None:
        markup = self.markup
        if event in ("Start", "End"):
            self._read_edge(*_named(detail), start, end, opens=event == "Start")
        elif self._unread_depth:
            pass
        elif event == "Text":
            self._read_text(detail, start, end)
        elif event == "InlineHtml":
            markup.read_markup(start, end)
        elif event in ("Code", "InlineMath", "DisplayMath"):
            markup.read_spelled(STAND_IN, start, end)
        elif event == "FootnoteReference":
            markup.passage.tags.append(Tag(start, end, "wall"))
            markup.passage.end_number()
        elif event == "SoftBreak" and markup.passage.last_character.isalpha():
            markup.passage.tags.append(Tag(start, end, "wall"))
            markup.read_spelled(" " * markup.passage.last_character.isascii(), end, end)
        else:
            markup.finish(end)

    def _read_text(self, text: str, start: int, end: int) -> None:
        if text != self._seen[start:end] and self._source.startswith("&", start):
            self.markup.read_spelled(text, start, end)
            return
        if self._source[start - 1 : start] == "\\":  # The parser leaves out the backslash of \$.
            self.markup.passage.given.append(Ruby(len(self.markup.passage), len(self.markup.passage) + 1, ""))
        for escaped in _AFTER_BACKSLASH.finditer(self._source, start, end):  # It would escape the < of <ruby>.
            self.markup.read_text(start, escaped.start())
            self.markup.read_spelled(escaped[0][1], *escaped.span())
            start = escaped.end()
        self.markup.read_text(start, end)

    def _read_edge(self, name: str, detail: Any, start: int, end: int, *, opens: bool) -> None:
        """Both edges of an element have the span of the whole."""
        markup, passage = self.markup, self.markup.passage
        if name in _UNREAD:
            self._unread_depth += 1 if opens else -1
            if opens and name == "Image":
                markup.read_spelled(STAND_IN, start, end)
            elif opens:
                markup.finish(start)
                if name == "HtmlBlock":
                    markup.read_markup(start, end)
        elif self._unread_depth:
            pass
        elif name in _EMPHASIS:
            width = 2 if name == "Strong" or self._source.startswith("~~", start) else 1
            span = (start, start + width) if opens else (end - width, end)
            passage.tags.append(Tag(*span, "open" if opens else "close", self._source[slice(*span)]))
            if name == "Strikethrough":
                passage.end_number()
        elif name == "Link":
            edge = start if opens else end - 1
            passage.tags.append(Tag(edge, edge + 1, "wall"))
            if not opens and self._label_start is not None:
                passage.add_given(self._label_start, "")
            self._label_start = len(passage) if opens and detail["link_type"] in _LABELLED_BY_TEXT else None
        else:
            markup.finish(start if opens else end)
            if opens and name == "TableCell":
                markup.passage.tags.append(Tag(start, start, "empty", _IN_TABLE))


def markdown_insertions(
    source: str, passage: Passage, rubies: Sequence[Placed], style: Style, removals: Sequence[Edit]
) -> Iterator[Edit]:
    """Emphasis ends only where ** does not stand between punctuation and a letter, as it would in </ruby>**な.

    So a ruby goes around emphasis that it fills. Elsewhere an invisible word joiner keeps it from the asterisks.
    """
    opening = {tag.end: tag for tag in passage.tags if tag.role == "open" and tag.name[0] in "*_~"}
    closing = {tag.start: tag for tag in passage.tags if tag.role == "close" and tag.name[0] in "*_~"}
    in_table = any(tag.name == _IN_TABLE for tag in passage.tags[:1])
    widened, joined = [], set()
    for start, end, reading in rubies:
        outer_start, outer_end, opened, closed = start, end, "", ""
        while tag := opening.get(outer_start):
            outer_start, opened = tag.start, opened + tag.name
        while tag := closing.get(outer_end):
            outer_end, closed = tag.end, closed + tag.name
        breaks_start = opened and _is_letter(source[outer_start - 1 : outer_start])
        breaks_end = closed and _is_letter(source[outer_end : outer_end + 1])
        if (breaks_start or breaks_end) and opened == closed and style in ("html", "brackets"):
            start, end = outer_start, outer_end
        else:
            joined |= {offset for offset, breaks in ((start, breaks_start), (end, breaks_end)) if breaks}
        widened.append(Placed(start, end, reading))
    for start, end, text in insertions(source, passage, widened, style, removals):
        if start in joined:
            text = _WORD_JOINER + text if start in opening and start not in closing else text + _WORD_JOINER
        yield Edit(start, end, text.replace("|", "\\|") if in_table else text)


def _is_letter(character: str) -> bool:
    """Some parsers take a symbol for one, and others for punctuation."""
    return bool(character.strip()) and not unicodedata.category(character).startswith("P")
