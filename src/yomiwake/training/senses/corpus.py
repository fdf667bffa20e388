"""Reads a labelled corpus into one table of tokens, picks its target words and splits it by document.

The table's columns are ``place``, ``corpus``, ``document``, ``work``, ``sentence`` (a running number), ``form``,
``word`` (what the experiments and scores group by), ``lemma``, ``reading``, ``conjugation``, ``label``, ``pos``,
``hint``, ``symbol``, ``target`` and ``split``.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import pandas as pd

from yomiwake.errors import InputError
from yomiwake.training.senses.formats import Format, format_of
from yomiwake.training.senses.jsemcor import read_kaf
from yomiwake.training.senses.settings import CorpusSettings

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_TEST_EVERY, _DEV_EVERY = 5, 10


def read_corpus(corpus: CorpusSettings) -> pd.DataFrame:
    """Each of several corpora has its own targets and its own split."""
    format_of(corpus)  # Refuses corpora that do not go together.
    parts, sentences = [], 0
    for part in corpus.parts:
        tokens, form = read_tokens(part), format_of(part)
        scored = ~tokens.symbol & ((tokens.label != "") | (not form.is_partly_labelled))
        tokens["target"] = scored & tokens.word.isin(_target_words(tokens[scored], form))
        tokens["split"] = tokens.document.map(split_documents(sorted(set(tokens.document)), form.first_test))
        parts.append(tokens.assign(sentence=tokens.sentence + sentences))
        sentences += tokens.sentence.max()
    return pd.concat(parts, ignore_index=True)


def read_tokens(corpus: CorpusSettings) -> pd.DataFrame:
    """One corpus's table without ``target`` and ``split``, which a small corpus cannot have."""
    form = format_of(corpus)
    if corpus.format == "jsemcor":
        files = [_read_jsemcor(path, form) for path in _files(corpus.path, (".xml",))]
    else:
        files = [_read_file(path, form, corpus) for path in _files(corpus.path, _SUFFIXES)]
    tokens = pd.concat(files, ignore_index=True)
    if tokens.empty:
        raise InputError(f"{corpus.path} holds no tokens")
    tokens["sentence"] = (tokens.pop("start") | (tokens.document != tokens.document.shift())).cumsum()
    if form.document:
        tokens["document"] = tokens.document.map({each: form.chapter_of(each) for each in tokens.document.unique()})
    else:
        tokens["document"] = tokens.sentence.map("{:09d}".format)
    return tokens.assign(corpus=corpus.format)


def split_documents(documents: list[str], first_test: int = _TEST_EVERY) -> dict[str, str]:
    """Every fifth is test, and every tenth of the others is dev. Too few for that give their last instead."""
    if len(documents) < 3:
        raise InputError(
            f"the corpus has {len(documents)} document(s), and train, dev and test need one each. "
            "Set corpus.columns.document to null to split by sentence"
        )
    splits = dict.fromkeys(documents, "train")
    for name, first, step in (("test", first_test, _TEST_EVERY), ("dev", _DEV_EVERY, _DEV_EVERY)):
        left = [document for document in documents if splits[document] == "train"]
        splits |= dict.fromkeys(left[first - 1 :: step] or left[-1:], name)
    return splits


def by_sentence(tokens: pd.DataFrame, *columns: str) -> Iterator[tuple[list[str], ...]]:
    """For each sentence, a list of values for each of ``columns``."""
    values = [tokens[column].tolist() for column in columns]
    starts = (tokens.sentence.diff() != 0).to_numpy().nonzero()[0]
    for start, stop in pairwise([*starts, len(tokens)]):
        yield tuple(column[start:stop] for column in values)


def _files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [file for file in sorted(path.rglob("*")) if file.suffix.lower() in suffixes and file.is_file()]
    files = [file for file in files if not file.name.lower().startswith((".", "~$", "readme", "license"))]
    # CHJ-WLSP comes as a .txt and an .xlsx of the same table, which must not count twice.
    texts = {file.with_suffix("") for file in files if file.suffix.lower() != ".xlsx"}
    files = [file for file in files if file.suffix.lower() != ".xlsx" or file.with_suffix("") not in texts]
    if not files:
        raise InputError(f"{path} holds no {', '.join(suffixes)} file")
    return files


def _read_file(path: Path, form: Format, corpus: CorpusSettings) -> pd.DataFrame:
    # A format's own work and hint columns may be absent. Those that the user names may not.
    work = [form.work] if form.work else []
    required = [*form.label, *([form.document] if form.document else [])]
    required += [*(work if corpus.columns.work else ()), *(form.hint if corpus.columns.hint else ())]
    table = form.layout.read(
        path,
        required=required,
        optional=[*work, *form.hint, *filter(None, (form.lemma, form.reading, form.conjugation))],
        encoding=corpus.encoding,
        encoding_option="corpus.encoding",
    )

    def joined(columns: tuple[str, ...]) -> pd.Series:
        cells = zip(*([row.cells.get(column, "") for row in table.rows] for column in columns), strict=True)
        return pd.Series(["/".join(parts) if any(parts) else "" for parts in cells] or "", tokens.index, dtype=str)

    def single(column: str | None) -> pd.Series:
        return joined((column,) if column else ())

    def filled(column: str | None) -> pd.Series:
        """An id that is missing, or written only on a first row, is that of the row above."""
        ids = single(column)
        return ids.mask(ids == "").ffill().bfill()

    tokens = pd.DataFrame({"form": table.forms, "word": table.words}, dtype=str)
    tokens["place"] = [f"{path.name}, line {row.line}" for row in table.rows]
    tokens["start"] = pd.Series(table.starts, dtype=bool)
    tokens["document"] = filled(form.document).fillna(path.stem)
    tokens["work"] = filled(form.work).fillna(tokens.document.map(cache(form.work_of)))
    tokens["label"] = joined(form.label).map(cache(form.normalize))
    tokens["lemma"] = single(form.lemma).mask(lambda lemmas: (lemmas == "") | bool(form.layout.word), tokens.word)
    tokens["reading"], tokens["conjugation"] = single(form.reading), single(form.conjugation)
    tokens["pos"], hints = joined(form.hint[:1]), joined(form.hint)
    tokens["hint"] = hints if form.hint else tokens.label
    tokens["symbol"] = hints.str.startswith(form.symbols) | (tokens.word == "")
    return tokens


def _read_jsemcor(path: Path, form: Format) -> pd.DataFrame:
    tokens = read_kaf(path).assign(document=path.stem, work=form.work_of(path.stem))
    return tokens.assign(
        lemma=tokens.word, reading="", conjugation="", pos="", hint=tokens.label, symbol=tokens.word == ""
    )


def _target_words(words: pd.DataFrame, form: Format) -> list[str]:
    labels = words.groupby(["word", "label"]).size().groupby("word")
    labelled = (words.label != "").groupby(words.word).sum()
    chosen = (labelled >= form.min_count) & (labels.size() > 1) & (labels.max() / labels.sum() <= form.max_share)
    if not chosen.any():
        raise InputError(
            f"no word with several labels has {form.min_count} labelled occurrences: lower corpus.min_count, "
            "or check corpus.columns"
        )
    return list(chosen.index[chosen])
