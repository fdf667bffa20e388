"""Japanese words with their readings, lemmas, canonical forms and parts of speech."""

from importlib import import_module
from typing import TYPE_CHECKING

from yomiwake.errors import BundleError, DeviceError, InputError, YomiwakeError
from yomiwake.morpheme import Morpheme

if TYPE_CHECKING:
    from yomiwake.analysis import Analysis
    from yomiwake.analyzer import Analyzer
    from yomiwake.lexicon.user.dictionary import UserDictionary

__version__ = "0.3.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "BundleError",
    "DeviceError",
    "InputError",
    "Morpheme",
    "UserDictionary",
    "YomiwakeError",
]

_LAZY = {"Analysis": "analysis", "Analyzer": "analyzer", "UserDictionary": "lexicon.user.dictionary"}


def __getattr__(name: str) -> object:
    """Import the analyser on first use: importing any other part of the package need not load ONNX Runtime."""
    if name not in _LAZY:
        raise AttributeError(f"module 'yomiwake' has no attribute '{name}'")
    return getattr(import_module(f"yomiwake.{_LAZY[name]}"), name)
