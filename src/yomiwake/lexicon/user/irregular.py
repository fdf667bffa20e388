"""The reading of each form of a user's verb or adjective. A few readings hold only in some forms."""

from typing import NamedTuple

from yomiwake.lexicon.conjugation import ENDINGS, PLAIN, inflect
from yomiwake.lexicon.user.word import UserWord


class _Irregular(NamedTuple):
    spellings: tuple[str, ...]
    reading: str
    regular_reading: str
    """The one that the other forms come from."""
    forms: tuple[str, ...]
    """Those that keep ``reading``."""


_WITHOUT_SMALL_TSU = tuple(
    form for form, ending in ENDINGS["子音動詞カ行促音便形"].items() if "っ" not in (ending or "")
)
_IRREGULAR = (
    _Irregular(("良い", "好い", "善い", "佳い"), "いい", "よい", (PLAIN,)),
    _Irregular(("得る",), "うる", "える", (PLAIN, "基本条件形")),
    _Irregular(("言う", "云う"), "ゆう", "いう", (PLAIN,)),
    _Irregular(("行く", "逝く", "往く"), "ゆく", "いく", _WITHOUT_SMALL_TSU),
)
"""Each also ends longer words, such as 格好良い and あり得る."""


def reading_of(word: UserWord, form: str | None) -> str:
    if form is None:
        return word.reading
    plain = word.reading
    for each in _IRREGULAR:
        if word.surface.endswith(each.spellings) and plain.endswith(each.reading) and form not in each.forms:
            plain = plain.removesuffix(each.reading) + each.regular_reading
    return inflect(plain, word.conj_type or "").get(form, word.reading)
