"""JSUT basic5000: its sentences, and their accents as one speaker said them."""

import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import yaml

from yomiwake.speech.morae import split_morae

_PHRASE = re.compile(r"([^#_?^$]+)(\??_)?")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Labelled(NamedTuple):
    """An accent phrase."""

    morae: tuple[str, ...]
    accent: int
    """0 also for a fall after the last mora, which is not heard."""
    pause: bool


def read_corpus(texts: Path, accents: Path) -> pd.DataFrame:
    """The columns are ``place``, ``split``, ``text`` and ``prosody``. Train loses the few texts that recur held out."""
    sentences = yaml.load((texts / "text_kana" / "basic5000.yaml").read_bytes(), _LOADER)
    prosodies = yaml.load((accents / "e2e_symbol" / "katakana.yaml").read_bytes(), _LOADER)
    rows = [(name, split_of(name), each["text_level2"], prosodies.get(name, "")) for name, each in sentences.items()]
    corpus = pd.DataFrame(rows, columns=["place", "split", "text", "prosody"])
    is_train = corpus["split"] == "train"
    return corpus[~(is_train & corpus["text"].isin(corpus["text"][~is_train]))].reset_index(drop=True)


def split_of(name: str) -> str:
    """Even ids are the test half, as they are for readings. Of the odd ones, those that end in 1 are dev."""
    return "dev" if name.endswith("1") else "train" if int(name[-1]) % 2 else "test"


def parse_prosody(line: str) -> list[Labelled]:
    phrases = []
    for written, pause in _PHRASE.findall(line):
        if morae := split_morae(written.replace("[", "").replace("]", "")):
            accent = len(split_morae(written.partition("]")[0].replace("[", "")))
            phrases.append(Labelled(morae, accent % len(morae), bool(pause)))
    return phrases
