"""haqumei's pronunciation of a word that nothing else can read. For English it runs the kanalizer model."""

import re

from yomiwake.lexicon.haqumei import HAQUMEI_READER

_NOT_KATAKANA = re.compile("[^ァ-ヺー]")
_LONGEST_WORD = 64


def guess(word: str) -> str:
    """In katakana, and empty if haqumei cannot say the word either."""
    with HAQUMEI_READER as reader:
        features = reader.run_frontend(word[:_LONGEST_WORD])
    return _NOT_KATAKANA.sub("", "".join(feature.pron for feature in features))
