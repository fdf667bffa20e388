"""haqumei's pronunciation of a word that nothing else can read. For English it runs the kanalizer model."""

import re
from functools import lru_cache

from yomiwake.lexicon.haqumei import HAQUMEI_READER

_NOT_KATAKANA = re.compile("[^ァ-ヺー]")
_STRETCH = re.compile(".{1,64}", re.DOTALL)
"""As much as haqumei is asked at once."""


def guess(word: str) -> str:
    """In katakana, and empty if haqumei cannot say the word either."""
    return "".join(sounds for _, sounds in _guesses(word))


def unguessed(word: str) -> str:
    """The characters that ``guess`` leaves out, such as the Chinese 谢."""
    return "".join(written for written, sounds in _guesses(word) if not sounds)


@lru_cache(maxsize=1024)
def _guesses(word: str) -> list[tuple[str, str]]:
    with HAQUMEI_READER as reader:
        features = [feature for stretch in _STRETCH.findall(word) for feature in reader.run_frontend(stretch)]
    return [(feature.string, _NOT_KATAKANA.sub("", feature.pron)) for feature in features]
