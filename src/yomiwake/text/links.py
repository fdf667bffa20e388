"""URLs and e-mail addresses in running text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from string import ascii_letters, digits

from yomiwake.text.kana import KANJI, to_wide

_SIGNS = ("://", "www.", "@")
_CLOSING = ".,;:!?'*" + to_wide(".,;:!?'*")


def find_links(text: str, narrow: str) -> Iterator[tuple[int, int]]:
    """The span of each link. It is written in one width, so that （注） after an ASCII URL is no part of it."""
    lowered = narrow.lower()
    if any(sign in lowered for sign in _SIGNS):
        for match in _links().finditer(text):
            yield match.start(), match.start() + len(match[0].rstrip(_CLOSING))


@cache
def _links() -> re.Pattern[str]:
    return re.compile(f"{_pattern(str)}|{_pattern(to_wide)}", re.IGNORECASE)


def _pattern(width: Callable[[str], str]) -> str:
    def literal(*choices: str) -> str:
        return f"(?:{'|'.join(re.escape(width(choice)) for choice in choices)})"

    def one_of(characters: str) -> str:
        return f"[{re.escape(width(characters))}]"

    alphanumeric = ascii_letters + digits
    inner = one_of(alphanumeric + "-._~:/?#@!$&'*+,;=%")
    bracketed = "|".join(f"{literal(left)}{inner}*+{literal(right)}" for left, right in ("()", "[]"))
    # A path may go on in kanji or katakana, as in /wiki/東京. Hiragana is far more often the sentence going on.
    japanese = f"(?<={one_of('/=#_')})[{KANJI}ァ-ヺー]++"
    host = f"{one_of(alphanumeric + '-._:@%')}++"
    path = f"{one_of('/?#')}(?:{inner}|{bracketed})(?:{inner}++|{bracketed}|{japanese})*+|{literal('/')}"
    scheme = literal("https://", "http://", "ftp://", "ftps://", "sftp://", "ssh://", "wss://", "ws://", "s3://")
    opening = f"(?:{scheme}|(?<!{one_of(alphanumeric)}){literal('www.')})(?={one_of(alphanumeric)})"
    local, label = one_of(alphanumeric + "._%+-"), one_of(alphanumeric + "-")
    address = f"(?<!{local}){local}{{1,64}}+{literal('@')}{label}++(?:{literal('.')}{label}++)++"
    return f"(?:{literal('mailto:')})?{address}|{opening}{host}(?:{path})?"
