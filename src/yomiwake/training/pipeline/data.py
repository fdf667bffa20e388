"""The data stages' tables, as the model stages and the gate read them."""

from collections.abc import Iterable
from pathlib import Path

from yomiwake.annotation import Sentence
from yomiwake.corpus.tables import read_sentences

RESPELLED = ("nouns", "inflected")

Sets = dict[str, list[Sentence]]


def training_sentences(data: Path, corpora: Iterable[str]) -> list[Sentence]:
    return _split("train", *(data / "corpus" / f"{name}.whole.parquet" for name in corpora))


def pseudo_sentences(data: Path, corpora: Iterable[str]) -> list[Sentence]:
    return _split("train", *(data / "pseudo" / f"{name}.parquet" for name in corpora))


def held_out(
    data: Path, corpora: Iterable[str], split: str, *, limit: int | None = None, respelled: bool = True
) -> Sets:
    """A set for each corpus, and for its respelled ``<corpus>.nouns`` and ``<corpus>.inflected``. None is empty."""
    paths = {}
    for name in corpora:
        paths[name] = data / "corpus" / f"{name}.parquet"
        if respelled:
            paths |= {f"{name}.{kind}": data / "pseudo" / f"{name}.{kind}.parquet" for kind in RESPELLED}
    return {name: spread(found, limit) for name, path in paths.items() if (found := _split(split, path))}


def tables_of(data: Path, corpora: Iterable[str]) -> list[Path]:
    patterns = ("corpus/{}", "corpus/{}.whole", "pseudo/{}", *(f"pseudo/{{}}.{kind}" for kind in RESPELLED))
    return [data / f"{pattern.format(name)}.parquet" for name in corpora for pattern in patterns]


def spread(sentences: list[Sentence], limit: int | None) -> list[Sentence]:
    """At most ``limit`` sentences, evenly spaced so that they come from many documents."""
    if limit is None or len(sentences) <= limit:
        return sentences
    return [sentences[index * len(sentences) // limit] for index in range(limit)]


def _split(split: str, *paths: Path) -> list[Sentence]:
    return [sentence for sentence in read_sentences(*paths) if sentence.split == split]
