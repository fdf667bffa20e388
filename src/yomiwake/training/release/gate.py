"""Whether a candidate may replace the champion."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PositiveInt

from yomiwake.corpus.settings import Settings, Share
from yomiwake.evaluation.bootstrap import RESAMPLES, compare
from yomiwake.evaluation.columns import aligned
from yomiwake.evaluation.judge import Results
from yomiwake.evaluation.scores import scores_of
from yomiwake.runtime.bundle import Bundle

Score = Literal["segmentation", "reading", "lemma", "canonical", "pos", "all_tags"]


class Gate(Settings):
    """The section ``gate`` of params.yaml."""

    min_agreement: Share
    floors: dict[str, dict[Score, Annotated[float, Field(ge=0, le=100)]]]
    fields: Annotated[list[Score], Field(min_length=1)]
    alpha: Annotated[float, Field(gt=1 / RESAMPLES, le=0.5)]
    """No resampling could show a loss at a lower level."""
    max_sentences: PositiveInt | None = None


class Decision(NamedTuple):
    comparison: str
    """A table for people."""
    objections: list[str]
    """The candidate passes if there are none."""


def decide(gate: Gate, bundle: Bundle, candidate: Results, champion: Results | None) -> Decision:
    objections = [f"{name} has a floor but no dev sentences" for name in gate.floors if name not in candidate]
    if not candidate:
        objections.append("there are no dev sentences")
    agreement = bundle.provenance.get("check", {}).get("agreement")
    if agreement is None:
        objections.append("the bundle does not record that ONNX agreed with torch")
    elif not agreement >= gate.min_agreement:
        objections.append(f"ONNX agreed with torch on {agreement:.2%}, below {gate.min_agreement:.2%}")

    rows = [("set", "score", "floor", "candidate", "champion", "change", "95% interval", "p(loss)")]
    for name, judged in candidate.items():
        if lost := sum(not each.restored for each in judged):
            objections.append(f"{name}: {lost} of {len(judged)} sentences were not restored")
        scores, floors = scores_of(judged), gate.floors.get(name, {})
        differences = compare(judged, champion[name]) if champion else {}
        for field in dict.fromkeys([*gate.fields, *floors]):
            if scores[field] < floors.get(field, 0):
                objections.append(f"{name} {field}: {scores[field]:.2f} is below the floor of {floors[field]:.2f}")
            versus = ("", "", "", "")
            if d := differences.get(field):
                versus = (f"{d.old:.2f}", f"{d.new - d.old:+.2f}", f"{d.low:+.2f} to {d.high:+.2f}", f"{d.p_loss:.4f}")
                if field in gate.fields and d.p_loss < gate.alpha:
                    objections.append(
                        f"{name} {field}: {d.new:.2f} is a significant loss from {d.old:.2f} (p = {d.p_loss:.4f})"
                    )
            floor = f"{floors[field]:.2f}" if field in floors else "-"
            rows.append((name, field, floor, f"{scores[field]:.2f}", *versus))
    return Decision(aligned([row if champion else row[:4] for row in rows], labels=2), objections)
