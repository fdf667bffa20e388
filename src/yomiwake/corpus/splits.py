"""Assigns sentences to documents, and documents to train, dev and test."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from yomiwake.corpus.knp import Block, read_lines
from yomiwake.corpus.settings import SPLITS, Split
from yomiwake.errors import InputError

Group = list[Block]
"""A sentence and the pieces that were cut from it. They stay together."""
Documents = dict[str, list[Group]]

_ENOUGH_FILES = 20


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


def split_by_hash(groups: Sequence[Group]) -> dict[Split, Documents]:
    """Hold out a tenth for dev and a tenth for test: of the files where there are many, else of the distinct texts."""
    by_file = len({group[0].sentence.document for group in groups}) >= _ENOUGH_FILES
    documents: Documents = {}
    for group in groups:
        sentence = group[0].sentence
        documents.setdefault(sentence.document if by_file else _hash(sentence.text)[:12], []).append(group)
    names = sorted(documents, key=_hash)
    tenth = max(1, len(names) // 10)
    chosen: dict[Split, list[str]] = {
        "train": names[2 * tenth :],
        "dev": names[:tenth],
        "test": names[tenth : 2 * tenth],
    }
    return {split: _only(documents, chosen[split]) for split in SPLITS}


def capped(documents: Documents, limit: int | None) -> Documents:
    """At most ``limit`` documents, from all over the corpus and the same on every run."""
    return _only(documents, sorted(documents, key=_hash)[:limit])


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
