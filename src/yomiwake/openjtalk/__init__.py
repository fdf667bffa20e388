"""pyopenjtalk's front end, with our readings and accents: ``from yomiwake import openjtalk as pyopenjtalk``."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from yomiwake.analyzer import Analyzer
from yomiwake.errors import InputError
from yomiwake.lexicon.user.dictionary import UserDictionary
from yomiwake.openjtalk.dictionary import convert_dictionary
from yomiwake.openjtalk.labels import full_context_labels
from yomiwake.openjtalk.njd import NJDFeature, njd_features
from yomiwake.openjtalk.utterance import DEVOICED, phonemes_of

__all__ = [
    "NJDFeature",
    "extract_fullcontext",
    "g2p",
    "make_label",
    "mecab_dict_index",
    "run_frontend",
    "set_analyzer",
    "unset_user_dict",
    "update_global_jtalk_with_user_dict",
]

_CHOICES_OF_METHOD = ("use_vanilla", "use_tsqyomi", "use_sudachi_kanji_yomi", "predict_nani", "normalize_mode")
"""With these and ``run_marine``, pyopenjtalk-plus chooses how to find what our models find."""
_chosen: Analyzer | None = None


def set_analyzer(analyzer: Analyzer | None) -> None:
    """Read with another model or a user dictionary from now on. ``None`` restores the default."""
    global _chosen
    _chosen = analyzer


def run_frontend(text: str, run_marine: bool = False, **options: Any) -> list[NJDFeature]:
    """The words of the text. The first word of each accent phrase has the phrase's accent."""
    for name, value in options.items():
        if value and name not in _CHOICES_OF_METHOD:
            raise InputError(f"yomiwake.openjtalk does not have the option {name}")
    return njd_features(_analyzer().analyze(text))


def make_label(njd_features: Iterable[Mapping[str, Any]]) -> list[str]:
    """HTS full-context labels, one for each phoneme."""
    return full_context_labels(phonemes_of(njd_features))


def extract_fullcontext(text: str, run_marine: bool = False, **options: Any) -> list[str]:
    return make_label(run_frontend(text, **options))


def g2p(text: str, kana: bool = False, join: bool = True, **options: Any) -> Any:
    """Phonemes, or with ``kana`` each word's pronunciation: as one string, or without ``join`` as a list."""
    words = run_frontend(text, **options)
    if kana:
        items = [word["string"] if word["pos"] == "記号" else word["pron"].replace(DEVOICED, "") for word in words]
    else:
        items = [phoneme.name for phoneme in phonemes_of(words)]
    return ("" if kana else " ").join(items) if join else items


def mecab_dict_index(path: str, out_path: str, dn_mecab: str | None = None) -> None:
    """Turn a user dictionary in OpenJTalk's CSV into one of ours."""
    convert_dictionary(Path(path), Path(out_path))


def update_global_jtalk_with_user_dict(paths: str | os.PathLike[str] | list[str]) -> None:
    """Use what ``mecab_dict_index`` wrote, or any of our user dictionaries."""
    dictionary = UserDictionary.read(*(paths if isinstance(paths, list) else [Path(paths)]))
    set_analyzer(_analyzer().with_user_dictionary(dictionary))


def unset_user_dict() -> None:
    set_analyzer(_analyzer().with_user_dictionary(None))


def _analyzer() -> Analyzer:
    return _chosen or _default_analyzer()


@cache
def _default_analyzer() -> Analyzer:
    return Analyzer()
