"""Characters that always stand for one other character: old kanji and most iteration marks."""

import re

from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.fit import voiced, write_out
from yomiwake.text.old_kanji import with_usual_kanji
from yomiwake.text.patterns import A_KANJI, A_LETTER

_MARK = re.compile("[ゝゞヽヾ〵]|々々")
_REPEATED_PAIR = re.compile(f"((?:(?!々){A_KANJI}){{2}})々々|((?:(?![〳〴〵]){A_LETTER}){{2}})([〳〴])〵")


def with_usual_characters(text: str) -> str:
    """醫者 becomes 医者, たゞ ただ, 一歩々々 一歩一歩, and しみ〴〵 しみじみ. The text keeps its length."""
    text = with_usual_kanji(text)
    return _REPEATED_PAIR.sub(_twice, write_out(text)) if _MARK.search(text) else text


def _twice(match: re.Match[str]) -> str:
    """The mark stays where a listed word repeats more than two characters, and a swap finds it: ところ〴〵."""
    pair, repeat = match[1] or match[2], voiced if match[3] == "〴" else str
    longer = (match.string[max(match.start() - more, 0) : match.start()] + pair for more in (1, 2))
    is_longer = match[3] and any(each != pair and jumandic_table().lookup(each + repeat(each)) for each in longer)
    return match[0] if is_longer and not jumandic_table().lookup(pair + repeat(pair)) else pair + repeat(pair)
