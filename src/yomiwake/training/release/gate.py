"""Whether a candidate may replace the model in production, its rival."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Final, Literal, NamedTuple, Self

from pydantic import Field, PositiveInt

from yomiwake.corpus.settings import Settings, Share
from yomiwake.evaluation.bootstrap import RESAMPLES, Difference, compare_tallies
from yomiwake.evaluation.columns import aligned, difference_cells
from yomiwake.evaluation.judge import FIELDS
from yomiwake.evaluation.scores import Tally
from yomiwake.runtime.bundle import Bundle

WordScore = Literal["segmentation", "reading", "lemma", "canonical", "pos", "all_tags"]
Score = Literal[WordScore, "marks", "read_exactly", "accuracy", "main"]
Points = Annotated[float, Field(ge=0, le=100)]

MAIN: Final = "main"
"""Stands for ``reading`` on annotated sentences, and for the only score of any other set."""


class Gate(Settings):
    """The section ``gate`` of params.yaml."""

    sets: dict[str, Path] = Field(default={})
    """The user's own, by name."""
    floors: dict[str, dict[Score, Points]] = Field(default={})
    gains: dict[str, dict[Score, Points]] = Field(default={})
    fields: list[WordScore] = Field(["segmentation", "reading", "lemma", "canonical", "all_tags"], min_length=1)
    alpha: Annotated[float, Field(gt=1 / RESAMPLES, le=0.5)] = 0.01
    """No resampling could show a loss at a lower level."""
    max_loss: Points = 5
    """On one of the user's sets, which may be too small to make even a large loss significant."""
    max_changed: Points = 5
    min_agreement: Share = 0.98
    min_sentences: PositiveInt = 20
    max_sentences: PositiveInt | None = None

    def for_own_sets(self) -> Self:
        """Without the floors of the corpora."""
        return self.model_copy(update={"floors": {name: of for name, of in self.floors.items() if name in self.sets}})


class Trial(NamedTuple):
    """The candidate and its rival on one set."""

    texts: frozenset[str]
    candidate: Tally
    rival: Tally | None
    is_evidence: bool = True
    """Whether the texts count towards ``min_sentences``. Respelled copies and the built-in set do not."""
    unrestored: int = 0
    changed: float = 0
    """The percentage of the rival's words that the candidate analyses differently, where that is limited."""


class Decision(NamedTuple):
    comparison: str
    """A table for people."""
    objections: list[str]
    """The candidate passes if there are none."""


def decide(gate: Gate, bundle: Bundle, trials: Mapping[str, Trial], *, needs_evidence: bool = True) -> Decision:
    objections = [*_faults_of_export(gate, bundle), *_unmet_settings(gate, trials)]
    if needs_evidence:
        objections += _thin_evidence(gate, trials)
    rows = [("set", "score", "sentences", "floor", "candidate", "rival", "change", "95% interval", "p(loss)")]
    for name, trial in trials.items():
        objections += (f"{name}: {fault}" for fault in _faults_on_set(gate, trial))
        floors, gains = (_by_score(of.get(name, {}), trial) for of in (gate.floors, gate.gains))
        differences = compare_tallies(trial.candidate, trial.rival) if trial.rival else {}
        for score, value in trial.candidate.scores().items():
            is_guarded = score in gate.fields or score not in FIELDS
            if not (is_guarded or score in floors or score in gains):
                continue
            faults = [f"{value:.2f} is below the floor of {floors[score]:.2f}"] if value < floors.get(score, 0) else []
            difference = differences.get(score)
            if difference and is_guarded:
                faults += _loss(gate, difference, is_own_set=name in gate.sets)
            if score in gains:
                faults += _missing_gain(gate, difference, gains[score])
            objections += (f"{name} {score}: {fault}" for fault in faults)
            floor = f"{floors[score]:.2f}" if score in floors else "-"
            versus = (*difference_cells(difference), f"{difference.p_loss:.4f}") if difference else ("-",) * 4
            rows.append((name, score, f"{len(trial.candidate.words):,}", floor, f"{value:.2f}", *versus))
    return Decision(aligned(rows, labels=2), objections)


def _by_score(points: Mapping[Score, float], trial: Trial) -> dict[str, float]:
    scores = trial.candidate.fields
    main = "reading" if "reading" in scores else scores[0]
    return {main if score == MAIN else score: value for score, value in points.items()}


def _faults_of_export(gate: Gate, bundle: Bundle) -> Iterator[str]:
    agreement = bundle.provenance.get("check", {}).get("agreement")
    if agreement is None:
        yield "the bundle does not record that ONNX agreed with torch"
    elif not agreement >= gate.min_agreement:
        yield f"ONNX agreed with torch on {agreement:.2%}, below {gate.min_agreement:.2%}"


def _unmet_settings(gate: Gate, trials: Mapping[str, Trial]) -> Iterator[str]:
    """A demand that nothing was measured for must not pass for met."""
    for demand, by_set in (("floor", gate.floors), ("gain to show", gate.gains)):
        for name, points in by_set.items():
            if name not in trials:
                yield f"{name} has a {demand} but no dev sentences"
            elif absent := sorted(set(_by_score(points, trials[name])) - set(trials[name].candidate.fields)):
                yield f"{name} has a {demand} in {absent[0]}, but only {', '.join(trials[name].candidate.fields)}"


def _thin_evidence(gate: Gate, trials: Mapping[str, Trial]) -> Iterator[str]:
    count = len({text for trial in trials.values() if trial.is_evidence for text in trial.texts})
    needed = f"and the gate needs {gate.min_sentences}"
    if count < gate.min_sentences:
        yield f"too little evidence: {count} different labelled sentences, {needed}. Give some with --set or --gain"
        return
    for name, trial in trials.items():
        if name in gate.gains and len(trial.texts) < gate.min_sentences:
            yield f"{name}: too little evidence of a gain: {len(trial.texts)} different sentences, {needed}"


def _faults_on_set(gate: Gate, trial: Trial) -> Iterator[str]:
    if trial.unrestored:
        yield f"{trial.unrestored} of {len(trial.candidate.words)} sentences were not restored"
    if trial.changed > gate.max_changed:
        yield f"{trial.changed:.2f}% of the words are analysed differently, more than {gate.max_changed:g}%"


def _loss(gate: Gate, difference: Difference, *, is_own_set: bool) -> Iterator[str]:
    new, old = difference.new, difference.old
    if difference.p_loss < gate.alpha:
        yield f"{new:.2f} is a significant loss from {old:.2f} (p = {difference.p_loss:.4f})"
    elif is_own_set and round(old - new, 2) > gate.max_loss:
        yield f"{new:.2f} is a loss of more than {gate.max_loss:g} points from {old:.2f}"


def _missing_gain(gate: Gate, difference: Difference | None, least: float) -> Iterator[str]:
    if difference is None:
        yield "there is no other model to gain on"
    elif difference.p_gain >= gate.alpha:
        yield f"{difference.new:.2f} is no significant gain on {difference.old:.2f} (p = {difference.p_gain:.4f})"
    elif (gain := round(difference.new - difference.old, 2)) < least:
        yield f"the gain of {gain:.2f} points is less than {least:g}"
