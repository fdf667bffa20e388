"""The accent that a user gives a word. It travels with the word as an item of its semantics, such as アクセント:2."""

import logging
import re
import unicodedata

from yomiwake.lexicon.user.word import UserWord

_ITEM = "アクセント:"
_IN_SEMANTICS = re.compile(f"(?:^| ){_ITEM}([0-9]{{1,3}})(?: |$)")
_NUMBER = re.compile(r"\[?([0-9]{1,3})(?:\.0)?\]?型?")
_MORA = re.compile("[^ぁぃぅぇぉゃゅょゎ]")
_log = logging.getLogger(__name__)


def with_accent(word: UserWord, cell: str, place: str) -> UserWord:
    """A cell that is no accent costs only a warning, since older files may have such a column for another purpose."""
    if cell in ("", "*"):
        return word
    number = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("平板", "0").replace("頭高", "1"))
    morae = len(_MORA.findall(word.reading))
    if not number or int(number[1]) > morae:
        expected = f"the mora after which the pitch falls, 1 to {morae}, or 0 for none"
        _log.warning("%s: ignored the accent %r, which should be %s", place, cell[:20], expected)
        return word
    return word._replace(semantics=f"{word.semantics} {_ITEM}{int(number[1])}".lstrip())


def without_accent(semantics: str) -> str:
    return _IN_SEMANTICS.sub(" ", semantics).strip()


def accent_of(semantics: str) -> int | None:
    item = _IN_SEMANTICS.search(semantics)
    return int(item[1]) if item else None
