"""Assigns sentences to documents, and documents to train, dev and test."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from yomiwake.corpus.knp import Block, read_lines
from yomiwake.corpus.settings import SPLITS, Split, SplitUnit
from yomiwake.errors import InputError

Group = list[Block]
"""A sentence and the pieces that were cut from it. They stay together."""
Documents = dict[str, list[Group]]

_HELD_OUT = 0.1


def split_by_lists(groups: Sequence[Group], folder: Path) -> dict[Split, Documents]:
    """Follow ``<split>.id``, whose lines name a file or the start of sentence ids. Unlisted documents are left out."""
    named: Documents = {}
    for group in groups:
        sentence = group[0].sentence
        parts = sentence.id.split("-")
        for name in {sentence.document, *("-".join(parts[: end + 1]) for end in range(len(parts)))}:
            named.setdefault(name, []).append(group)
    splits = {split: _listed(folder / f"{split}.id", named) for split in SPLITS}
    # A sentence that two lines reach takes one document name, so that validation sees it in both splits.
    first: dict[int, str] = {}
    merged: dict[Split, Documents] = {split: {} for split in SPLITS}
    for split, names in splits.items():
        members = {id(group): (name, group) for name in names for group in named[name]}
        for key, (name, group) in members.items():
            merged[split].setdefault(first.setdefault(key, name), []).append(group)
    return merged


def split_by_hash(groups: Sequence[Group], unit: SplitUnit) -> dict[Split, Documents]:
    """Hold out about a tenth for dev and a tenth for test, of the files or of the distinct texts.

    Nothing but its own name or text decides where one goes, so it stays there as the corpus grows.
    """
    splits: dict[Split, Documents] = {split: {} for split in SPLITS}
    for group in groups:
        sentence = group[0].sentence
        name = sentence.document if unit == "file" else _hash(sentence.text)[:12]
        splits[_split_of(name)].setdefault(name, []).append(group)
    return splits


def capped(documents: Documents, limit: int | None) -> Documents:
    """At most ``limit`` documents, from all over the corpus and the same on every run."""
    return _only(documents, sorted(documents, key=_hash)[:limit])


def _split_of(name: str) -> Split:
    place = int(_hash(name), 16) / 2**256
    return "dev" if place < _HELD_OUT else "test" if place < 2 * _HELD_OUT else "train"


def _listed(path: Path, known: Mapping[str, object]) -> list[str]:
    if not path.is_file():
        raise InputError(f"there is no {path}: `splits` must name a folder with train.id, dev.id and test.id")
    names = []
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if line and not line.startswith("#"):
            name = line if line in known else Path(line).stem
            if name not in known:
                raise InputError(f"{path}:{number}: the corpus has no document {line[:80]!r}")
            names.append(name)
    return sorted(names)


def _only(documents: Documents, names: Iterable[str]) -> Documents:
    kept = set(names)
    return {name: groups for name, groups in documents.items() if name in kept}


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
