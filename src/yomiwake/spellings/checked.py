"""The spellings that JumanDIC's editors list, as against those that it took from text."""

from functools import lru_cache

from yomiwake.lexicon.table import jumandic_table


@lru_cache(maxsize=8192)
def is_checked(surface: str) -> bool:
    return any(not entry.semantics.startswith("自動獲得") for entry in jumandic_table().lookup(surface))
