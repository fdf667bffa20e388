"""Runs a candidate analyser and its rival on every set that the gate judges by."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.errors import InputError
from yomiwake.evaluation.edits import percent_changed
from yomiwake.evaluation.everyday import read_cases
from yomiwake.evaluation.files import read_material
from yomiwake.evaluation.judge import judge
from yomiwake.evaluation.marks import check, tally_marks
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.evaluation.run import analyses_of
from yomiwake.evaluation.scores import Tally, tally, tally_of
from yomiwake.formats.marked import MarkedLine
from yomiwake.runtime.bundle import Bundle
from yomiwake.support.params import Params
from yomiwake.training.pipeline.data import held_out, pronounced, spread
from yomiwake.training.release.gate import Gate, Trial
from yomiwake.training.release.learned import fingerprint, learned_by

EVERYDAY = "built-in"
"""The name of the set that guards against forgetting where there are no corpora."""
_READ_EXACTLY = "read_exactly"


class _Set(NamedTuple):
    texts: Sequence[str]
    score: Callable[[Sequence[Analysis]], Tally]
    is_evidence: bool = True
    limits_change: bool = False
    """Its labels are readings alone, so every other field is guarded by how much may change."""


def analyser_trials(
    gate: Gate, params: Params, data: Path, candidate: Bundle, rival: Bundle | None
) -> dict[str, Trial]:
    """On the pipeline's dev sets if ``params`` has corpora, or else on the built-in set, and on the user's own."""
    sets = _dev_sets(params, data, gate) if "corpora" in params.values else {EVERYDAY: _everyday(gate)}
    for name, path in gate.sets.items():
        if name in sets:
            raise InputError(f"the gate has a set called {name} already: give yours another name")
        sets[name] = _own_set(path, learned_by(candidate))
    new, old = Analyzer(candidate), Analyzer(rival) if rival else None
    return {name: _trial(name, each, new, old) for name, each in sets.items()}


def _trial(name: str, sentences: _Set, candidate: Analyzer, rival: Analyzer | None) -> Trial:
    new = list(analyses_of(candidate, sentences.texts, f"candidate {name}"))
    old = list(analyses_of(rival, sentences.texts, f"rival {name}")) if rival else None
    return Trial(
        frozenset(sentences.texts),
        sentences.score(new),
        sentences.score(old) if old else None,
        is_evidence=sentences.is_evidence,
        unrestored=sum("".join(word.surface for word in analysis) != analysis.text for analysis in new),
        changed=percent_changed(old, new) if old and sentences.limits_change else 0,
    )


def _dev_sets(params: Params, data: Path, gate: Gate) -> dict[str, _Set]:
    if not (data / "corpus").is_dir():
        raise InputError(
            f"the gate in {params.path} needs the corpora in {data}: run dvc repro. "
            f"To judge by your own sets without them, work in a folder that has no {params.path.name}"
        )
    annotated = held_out(data, params.section("corpora"), "dev", limit=gate.max_sentences)
    spoken = pronounced(data, "dev", limit=gate.max_sentences)
    return {name: _annotated(each) for name, each in annotated.items()} | {
        name: _Set([each.text for each in sentences], partial(_tally_pronounced, sentences))
        for name, sentences in spoken.items()
    }


def _everyday(gate: Gate) -> _Set:
    cases = spread(read_cases(), gate.max_sentences)

    def score(analyses: Sequence[Analysis]) -> Tally:
        pairs = zip(cases, analyses, strict=True)
        return tally_of(_READ_EXACTLY, [[case.accepts(analysis.reading)] for case, analysis in pairs])

    return _Set([case.text for case in cases], score, is_evidence=False, limits_change=True)


def _own_set(path: Path, learned: set[str]) -> _Set:
    """Repeats are dropped, since the bootstrap would take each for further evidence."""
    material = read_material([path])
    if material.annotated and material.marked:
        raise InputError(f"{path} holds both marked files and KNP or Juman++ files: give them as two sets")
    annotated = {(s.text, s.words): s for s in material.annotated if fingerprint(s.text) not in learned}
    marked = {(line.text, line.marks): line for line in material.marked if fingerprint(line.text) not in learned}
    if not (annotated or marked):
        raise InputError(f"the candidate was taught every sentence of {path}: give it some that it has not seen")
    if left_out := len(material.annotated + material.marked) - len(annotated) - len(marked):
        print(f"{path}: left out {left_out:,} sentences that are repeats, or that the candidate was taught.")
    return _annotated(list(annotated.values())) if annotated else _marked(list(marked.values()))


def _annotated(sentences: Sequence[Sentence]) -> _Set:
    is_respelled = any(word.respelled for sentence in sentences for word in sentence.words)

    def score(analyses: Sequence[Analysis]) -> Tally:
        return tally(judge(sentences, (analysis.morphemes for analysis in analyses)))

    return _Set([sentence.text for sentence in sentences], score, is_evidence=not is_respelled)


def _marked(lines: Sequence[MarkedLine]) -> _Set:
    return _Set([line.text for line in lines], lambda analyses: tally_marks(list(map(check, lines, analyses))))


def _tally_pronounced(sentences: Sequence[Pronounced], analyses: Sequence[Analysis]) -> Tally:
    pairs = zip(sentences, analyses, strict=True)
    return tally_of(_READ_EXACTLY, [[sounds_like(analysis.reading, each.pronunciation)] for each, analysis in pairs])
