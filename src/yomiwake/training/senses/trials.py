"""Runs a candidate sense tagger and its rival on every set that the gate judges by."""

from pathlib import Path

import pandas as pd

from yomiwake.corpus.settings import parse
from yomiwake.errors import InputError
from yomiwake.evaluation.scores import Tally, tally_of
from yomiwake.runtime.bundle import Bundle
from yomiwake.senses.tagger import SenseTagger
from yomiwake.support.params import Params
from yomiwake.training.release.gate import Gate, Trial
from yomiwake.training.senses.corpus import read_tokens
from yomiwake.training.senses.settings import CorpusSettings
from yomiwake.training.senses.tagging import tagged


def tagger_trials(gate: Gate, params: Params, data: Path, candidate: Bundle, rival: Bundle | None) -> dict[str, Trial]:
    """On the dev documents if ``params`` has a corpus, and on the user's own tables, laid out like that corpus."""
    if "corpus" not in params.values and not gate.sets:
        raise InputError("a sense tagger's gate needs --params pipelines/senses/params.yaml, or a table with --set")
    new, old = SenseTagger(candidate), SenseTagger(rival) if rival else None
    trials = _dev_trials(data / "tokens.parquet", new, old) if "corpus" in params.values else {}
    layout = params.section("corpus") if "corpus" in params.values else {"format": candidate.provenance.get("format")}
    for name, path in gate.sets.items():
        if name in trials:
            raise InputError(f"the gate has a set called {name} already: give yours another name")
        first = parse(CorpusSettings, layout | {"path": path}, "corpus").parts[0]
        tokens = read_tokens(first.model_copy(update={"path": path}))
        trials[name] = _trial(tagged(new, tokens), tagged(old, tokens).correct if old else None, ~tokens.symbol)
    return trials


def _dev_trials(table: Path, candidate: SenseTagger, rival: SenseTagger | None) -> dict[str, Trial]:
    """The shipped tagger may have other labels, so a first champion's rival gives each word its commonest one."""
    if not table.is_file():
        raise InputError(f"the gate needs {table}: run the senses pipeline")
    tokens = pd.read_parquet(table)
    train, dev = (tokens[tokens.split == split] for split in ("train", "dev"))
    if rival:
        rival_is_right = tagged(rival, dev).correct
    else:
        counts = train.groupby(["word", "label"]).size().sort_values(kind="stable")
        commonest = dict(counts.index.tolist())  # Of a word's labels, the last stays.
        rival_is_right = dev.word.map(commonest) == dev.label
    results = tagged(candidate, dev)
    scored = {"dev": ~dev.symbol, "dev.targets": dev.target}
    return {name: _trial(results, rival_is_right, rows) for name, rows in scored.items() if rows.any()}


def _trial(results: pd.DataFrame, rival_is_right: pd.Series | None, scored: pd.Series) -> Trial:
    def tally(is_right: pd.Series) -> Tally:
        return tally_of("accuracy", is_right[scored].groupby(results.sentence).agg(list).tolist())

    texts = results[results.sentence.isin(results.sentence[scored])].groupby("sentence").form.agg("".join)
    return Trial(frozenset(texts), tally(results.correct), None if rival_is_right is None else tally(rival_is_right))
