"""Turn tags and text into passages, one for each run of text between block tags.

Besides HTML, this reads the tags within Markdown, subtitles and Anki's fields.
"""

import re

from turbohtml import Token, TokenType, tokenize

from yomiwake.documents.elements import BLOCKS, END_NUMBERS, PICTURES, VOID, Content, OpenElements, local_name
from yomiwake.documents.masks import CODE, HIDDEN, add_unmasked, masked
from yomiwake.documents.passages import STAND_IN, Passage, Tag
from yomiwake.text.kana import KANJI

_KANA = "ぁ-ゖァ-ヺー"
_WRAPPED_LINE = re.compile(f"(?<=[{KANJI}{_KANA}])[\r\n][ \t\r\n]*+(?=[{KANJI}{_KANA}])")
_KANJI_WITHOUT_KANA = re.compile(f"(?<![{KANJI}{_KANA}\\d])[{KANJI}\\d]++(?![{_KANA}])")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NUMBER = r"\d{1,3}"
_SIGNED_MARK = rf"[\[(（〔]?[*＊※†‡注]{{1,3}}(?:{_NUMBER})?[\])）〕]?|[\[(（〔]?{_NUMBER}[\])）〕]"
_INNER_TAGS = "(?:<[^<>]*+>){0,3}"
_NOTE_MARK = re.compile(
    rf"<sup\b[^<>]*+>(?:(?P<digits>[0-9]{{1,3}})|{_INNER_TAGS}(?:{_SIGNED_MARK}|{_NUMBER}){_INNER_TAGS}?)</sup>"
    rf"|<a\b[^<>]*+>(?:{_SIGNED_MARK})</a>"
    rf"|<a\b(?=[^<>]*noteref)[^<>]*+>{_INNER_TAGS}[^<>]{{0,8}}{_INNER_TAGS}?</a>",
    re.IGNORECASE,
)


class MarkupReader:
    """``masked_source`` is the source as a parser should see it. The passages gather in ``passages``."""

    def __init__(self, source: str, masked_source: str, unclosed_code: frozenset[int] = frozenset()) -> None:
        self._source, self._unclosed_code = source, unclosed_code
        # As one line, so that a token's column is its offset, and with nothing that the tokenizer would leave out.
        self._masked = masked_source.replace("\r", " ").replace("\n", " ").replace("</>", "<!>")
        self.passages: list[Passage] = []
        self.passage = Passage()
        self._elements = OpenElements()
        self._in_block = False
        """Whether any block has begun. In a bare fragment, a line break is more likely meant than wrapped."""
        self._skipped_up_to = 0
        self._open_rubies = 0
        self._base_start = 0
        self._annotation = ""
        """The ``rt``, ``rp`` or ``rtc`` that is open."""
        self._reading: list[str] = []

    def read_alone(self, start: int, end: int) -> list[Passage]:
        """The passages of a stretch that no element outlasts, such as a line of a subtitle."""
        self.passage, self.passages, self._elements = Passage(start), [], OpenElements()
        self.read_markup(start, end)
        self.finish(end)
        return self.passages

    def read_markup(self, start: int, end: int) -> None:
        for token in tokenize(self._masked[start:end], resolve_references=False, capture_source=True):
            offset = start + token.col
            if token.type == TokenType.TEXT:
                self.read_text(offset, offset + len(token.data or ""))
            elif token.type == TokenType.CHARACTER_REFERENCE:
                self.read_spelled(token.data or "", offset, offset + len(token.source or ""))
            elif offset >= self._skipped_up_to:
                self._read_tag(token, offset, offset + len(token.source or ""))

    def read_text(self, start: int, end: int) -> None:
        text = self._masked[start:end]
        if self._is_running_text(text, start) and not (self._open_rubies and text.isspace()):
            if self._in_block:  # A word runs on across a line that is wrapped.
                unwrapped = masked(self._source[start:end], _WRAPPED_LINE, HIDDEN)
                text = "".join(HIDDEN if new == HIDDEN else old for old, new in zip(text, unwrapped, strict=True))
            if self._elements.content is Content.FOREIGN and not self._open_rubies:
                text = masked(text, _KANJI_WITHOUT_KANA, CODE)
            add_unmasked(self.passage, self._source, text, start)

    def read_spelled(self, text: str, start: int, end: int) -> None:
        if self._is_running_text(text, start):
            self.passage.add_spelled(text, start, end)

    def finish(self, end: int) -> None:
        """End the passage here."""
        if self._open_rubies:
            self._end_base()
        self.passage.end = end
        if len(self.passage):
            self.passages.append(self.passage)
        self.passage, self._open_rubies, self._annotation = Passage(end), 0, ""

    def _is_running_text(self, text: str, start: int) -> bool:
        if self._annotation == "rt":
            self._reading.append(text)
        return not (self._annotation or start < self._skipped_up_to or self._elements.content is Content.NOT_PROSE)

    def _read_tag(self, token: Token, start: int, end: int) -> None:
        name, opens = local_name(token), token.type == TokenType.START_TAG
        is_empty = not name or token.self_closing or name in VOID
        if opens:
            self._elements.end_implied(name)
        was_prose = self._elements.content is not Content.NOT_PROSE
        if was_prose and opens and (mark := _NOTE_MARK.match(self._masked, start)):
            self._read_note_mark(mark)
            return
        if not opens:
            self._elements.close(name)
        elif not is_empty and start not in self._unclosed_code:
            self._elements.open(name, token)
        is_prose = self._elements.content is not Content.NOT_PROSE
        if was_prose and (not is_prose or name in PICTURES):
            self.passage.add_spelled(STAND_IN, start, end)
        elif is_prose and name in BLOCKS and not (name == "br" and self._open_rubies):
            self._in_block |= name != "br"
            self.finish(end)
        elif was_prose and name in ("ruby", "rb", "rt", "rp", "rtc"):
            if not is_empty:
                self._read_ruby_tag(name, opens)
        elif was_prose:
            self.passage.tags.append(Tag(start, end, "empty" if is_empty else "open" if opens else "close", name))
            if name in END_NUMBERS:
                self.passage.end_number()

    def _read_note_mark(self, mark: re.Match[str]) -> None:
        """The mark of a footnote is no part of the sentence. Bare digits may be a power, as in 10<sup>3</sup>."""
        raised = self.passage.last_character
        if mark["digits"] and raised.isascii() and raised.isalnum():
            self.read_spelled(mark["digits"].translate(_SUPERSCRIPTS), *mark.span())
        else:
            self.passage.tags.append(Tag(*mark.span(), "wall"))
        self.passage.end_number()
        self._skipped_up_to = mark.end()

    def _read_ruby_tag(self, name: str, opens: bool) -> None:
        """Everything within ``<ruby>`` is the author's. Any of these tags ends an annotation that is open."""
        if self._open_rubies and (self._annotation == "rt" or name == "ruby"):
            self._end_base()
        self._annotation = name if opens and name in ("rt", "rp", "rtc") else ""
        if name == "ruby":
            self._open_rubies = max(self._open_rubies + (1 if opens else -1), 0)
            self._base_start, self._reading = len(self.passage), []

    def _end_base(self) -> None:
        self.passage.add_given(self._base_start, "".join(self._reading).strip())
        self._base_start, self._reading = len(self.passage), []
