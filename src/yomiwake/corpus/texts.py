"""Corpora that have no annotation of words: sentences with their pronunciation, and unlabelled text."""

import json
from pathlib import Path
from typing import NamedTuple

import yaml

from yomiwake.corpus.knp import files_in
from yomiwake.corpus.settings import Half
from yomiwake.errors import InputError


class Pronounced(NamedTuple):
    id: str
    text: str
    pronunciation: str
    """In kana, as it was said: とーきょーわ for 東京は."""


def read_jsut(folder: Path) -> dict[Half, list[Pronounced]]:
    """The labels of JSUT, or files of the same form. Odd ids are dev, and even ones test."""
    halves: dict[Half, list[Pronounced]] = {"dev": [], "test": []}
    for path in files_in(folder, "**/*.yaml"):
        try:
            for id_, labels in yaml.load(path.read_bytes(), yaml.CBaseLoader).items():
                half = halves["dev" if int(id_[-1]) % 2 else "test"]
                half.append(Pronounced(id_, labels["text_level2"], labels["kana_level2"]))
        except (yaml.YAMLError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise InputError(
                f"{path} should give each id, which ends in a digit, a text_level2 and a kana_level2: {error!r}"
            ) from error
    return halves


def read_unlabelled(folder: Path) -> list[str]:
    """The distinct texts of the JSON files, each of which is a list of objects with a ``text``."""
    texts = (text for path in files_in(folder, "**/*.json") for text in _texts(path))
    return list(dict.fromkeys(filter(None, texts)))


def _texts(path: Path) -> list[str]:
    try:
        return [record["text"].strip() for record in json.loads(path.read_bytes())]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f'{path} should be a JSON list of objects that each have a "text": {error!r}') from error
