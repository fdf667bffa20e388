"""The data stages' tables, as the model stages and the gate read them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from yomiwake.annotation import Sentence
from yomiwake.corpus.settings import Half
from yomiwake.corpus.tables import read_sentences, read_table
from yomiwake.corpus.texts import Pronounced

RESPELLED = ("nouns", "inflected")

Sets = dict[str, list[Sentence]]
T = TypeVar("T")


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


def pronounced(data: Path, half: Half, *, limit: int | None = None) -> dict[str, list[Pronounced]]:
    """One half of each corpus of sentences with their pronunciation."""
    tables = {path.stem: read_table(path) for path in sorted((data / "texts" / half).glob("*.parquet"))}
    return {name: spread([Pronounced(**row) for row in table.to_pylist()], limit) for name, table in tables.items()}


def unlabelled(data: Path) -> list[str]:
    paths = sorted((data / "texts" / "unlabelled").glob("*.parquet"))
    return [text for path in paths for text in read_table(path)["text"].to_pylist()]


def tables_of(data: Path, corpora: Iterable[str]) -> list[Path]:
    patterns = ("corpus/{}", "corpus/{}.whole", "pseudo/{}", *(f"pseudo/{{}}.{kind}" for kind in RESPELLED))
    return [data / f"{pattern.format(name)}.parquet" for name in corpora for pattern in patterns]


def text_tables(data: Path) -> list[Path]:
    return sorted((data / "texts").glob("*/*.parquet"))


def spread(sentences: list[T], limit: int | None) -> list[T]:
    """At most ``limit`` sentences, evenly spaced so that they come from many documents."""
    if limit is None or len(sentences) <= limit:
        return sentences
    return [sentences[index * len(sentences) // limit] for index in range(limit)]


def _split(split: str, *paths: Path) -> list[Sentence]:
    return [sentence for sentence in read_sentences(*paths) if sentence.split == split]
