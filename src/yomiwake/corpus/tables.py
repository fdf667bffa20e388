"""The one tabular form of every corpus: a Parquet file with a row for each sentence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from yomiwake.annotation import Sentence, Word
from yomiwake.errors import InputError

FORMAT_VERSION = 1

_VERSION_KEY = b"yomiwake.format_version"
_WORD_TYPES = {"readings": pa.list_(pa.string()), "canonicals": pa.list_(pa.string()), "respelled": pa.bool_()}
_SCHEMA = pa.schema(
    {
        **dict.fromkeys(("corpus", "split", "document", "id"), pa.string()),
        "words": pa.list_(pa.struct({name: _WORD_TYPES.get(name, pa.string()) for name in Word._fields})),
        "text": pa.string(),
        "origin": pa.string(),
    },
    metadata={_VERSION_KEY: str(FORMAT_VERSION)},
)


def write_sentences(path: Path, sentences: Iterable[Sentence], *, origins: Sequence[str] | None = None) -> None:
    """Write a table. ``origins`` gives each sentence's place in the raw files, for messages about it."""
    sentences = list(sentences)
    columns = {name: [getattr(sentence, name) for sentence in sentences] for name in (*Sentence._fields, "text")}
    _write(path, pa.table(columns | {"origin": origins or pa.nulls(len(sentences), pa.string())}, schema=_SCHEMA))


def write_columns(path: Path, columns: Mapping[str, Sequence[str]]) -> None:
    """Write a table of strings, for a corpus that has no words."""
    _write(path, pa.table(columns, schema=pa.schema(dict.fromkeys(columns, pa.string()), metadata=_SCHEMA.metadata)))


def _write(path: Path, table: pa.Table) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    pq.write_table(table, partial, compression="zstd")
    partial.replace(path)


def read_table(path: str | Path) -> pa.Table:
    try:
        with Path(path).open("rb") as file:
            table = pq.ParquetFile(file).read()
        version = int((table.schema.metadata or {})[_VERSION_KEY])
    except OSError as error:
        raise InputError(f"cannot read the corpus table {path}: {error.strerror or error}") from error
    except (pa.ArrowException, KeyError, ValueError) as error:
        raise InputError(f"{path} is not a corpus table: the pipeline's convert stage writes those") from error
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this yomiwake reads up to {FORMAT_VERSION}: upgrade yomiwake"
        )
    return table


def read_sentences(*paths: str | Path) -> list[Sentence]:
    """The sentences of the tables, in order. Equal words share one object, which keeps a corpus small in memory."""
    seen: dict[Word, Word] = {}
    batches = (batch for path in paths for batch in read_table(path).to_batches(4096))
    return [sentence for batch in batches for sentence in _sentences(batch, seen)]


def _sentences(batch: pa.RecordBatch, seen: dict[Word, Word]) -> Iterator[Sentence]:
    surfaces, readings, lemmas, canonicals, *rest = (field.to_pylist() for field in batch["words"].flatten().flatten())
    fresh = map(Word, surfaces, map(tuple, readings), lemmas, map(tuple, canonicals), *rest)
    words = (seen.setdefault(word, word) for word in fresh)
    names = zip(*(batch[name].to_pylist() for name in Sentence._fields[:-1]), strict=True)
    for (corpus, split, document, id_), length in zip(names, batch["words"].value_lengths().to_pylist(), strict=True):
        yield Sentence(corpus, split, document, id_, tuple(islice(words, length)))
