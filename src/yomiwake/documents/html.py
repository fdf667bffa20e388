"""The passages of HTML and XHTML."""

import re

from yomiwake.documents.aozora import APPARATUS, NOTE
from yomiwake.documents.elements import unclosed_code
from yomiwake.documents.markup import MarkupReader
from yomiwake.documents.masks import CODE, HIDDEN, TEMPLATE_CODE, masked
from yomiwake.documents.passages import Passage

_IS_XML = re.compile(r"\A\W*<\?xml|<html[^<>]*xmlns=")
# An HTML tokenizer would take <title/> for the start of a title, and end a CDATA section at its first >.
_XML_ONLY = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<(?:iframe|script|style|textarea|title)\b[^<>]*+(?<=/)>", re.DOTALL
)
_PHP_STRING = "|".join(rf"{quote}(?:\\.|[^\\\n{quote}]){{0,500}}+{quote}" for quote in "\"'")
_PHP = re.compile(rf"<\?(?:php\b|[=\s])(?:{_PHP_STRING}|[^?]|\?(?!>))*+(?:\?>)?", re.IGNORECASE)
_NOSCRIPT = re.compile("(</?)noscript", re.IGNORECASE)


def html_passages(source: str, *, xml: bool = False) -> list[Passage]:
    seen = source if xml else masked(source, _PHP, CODE)
    if xml or _IS_XML.search(seen):
        seen = _XML_ONLY.sub(_as_comment, seen)
    # HTML may have been made from Aozora Bunko's text.
    seen = NOTE.sub(_as_hidden, APPARATUS.sub(_as_hidden, masked(seen, TEMPLATE_CODE, CODE)))
    # Under its own name, the tokenizer would give the tags within <noscript> as text.
    seen = _NOSCRIPT.sub(r"\1fallback", seen)
    return MarkupReader(source, seen, unclosed_code(seen)).read_alone(0, len(source))


def _as_hidden(match: re.Match[str]) -> str:
    """It may lie within a tag, and run on past that tag's end."""
    return re.sub("[^>\"']", HIDDEN, match[0])


def _as_comment(match: re.Match[str]) -> str:
    return "<!".ljust(len(match[0]) - 1) + ">"
