"""haqumei's pronunciation of a word that nothing else can read. For English it runs the kanalizer model."""

import re
import threading
from functools import cache
from typing import Any

_NOT_KATAKANA = re.compile("[^ァ-ヺー]")
_LONGEST_WORD = 64
_LOCK = threading.Lock()  # One thread at a time may use the engine.


def guess(word: str) -> str:
    """In katakana, and empty if haqumei cannot say the word either."""
    with _LOCK:
        features = _haqumei().run_frontend(word[:_LONGEST_WORD])
    return _NOT_KATAKANA.sub("", "".join(feature.pron for feature in features))


@cache
def _haqumei() -> Any:
    import haqumei  # Most texts never need it.

    return haqumei.Haqumei()
