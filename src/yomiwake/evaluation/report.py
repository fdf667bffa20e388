"""The HTML report of one evaluation: a single file with no scripts and no outside assets."""

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure
from scipy.stats import binomtest

from yomiwake.evaluation.bootstrap import compare, intervals
from yomiwake.evaluation.judge import FIELDS, Results
from yomiwake.evaluation.mistakes import changes, commonest
from yomiwake.evaluation.pronunciation import ReadAloud
from yomiwake.evaluation.scores import scores_of
from yomiwake.evaluation.summary import Readings, as_written, dev_reliability
from yomiwake.runtime.bundle import Bundle

Lines = Mapping[str, Sequence[tuple[float, float]]]


def render_report(
    bundle: Bundle,
    splits: dict[str, Results],
    readings: Readings,
    metrics: Mapping[str, Any],
    curves: Lines,
    champion: tuple[str, Results] | None,
) -> str:
    """``champion`` is a version number, and that version's results on some or all of the same dev sentences."""
    dev = splits["dev"]
    bins = dev_reliability(dev)
    calibration: Lines = {"model": [(each.confidence, each.accuracy) for each in bins], "ideal": [(0, 0), (100, 100)]}
    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    return environment.get_template("report.html").render(
        bundle=bundle,
        fields=FIELDS,
        metrics=metrics,
        scores={
            split: {name: (len(judged), scores_of(judged), intervals(judged)) for name, judged in results.items()}
            for split, results in splits.items()
        },
        read_intervals={
            (split, name): _wilson(sentences) for split, sets in readings.items() for name, sentences in sets.items()
        },
        misread=[each for sentences in readings["dev"].values() for each in sentences if not each.is_right],
        losses=_chart({name: points for name, points in curves.items() if "loss" in name}, "step", "loss", log=True),
        reliability=_chart(calibration, "confidence (%)", "right (%)"),
        bins=bins,
        mistakes=commonest(as_written(dev)),
        champion=champion and _against(dev, *champion),
    )


def _wilson(sentences: list[ReadAloud]) -> tuple[float, float]:
    """The 95% interval of the percentage that is read exactly."""
    low, high = binomtest(sum(each.is_right for each in sentences), len(sentences)).proportion_ci(method="wilson")
    return 100 * low, 100 * high


def _against(dev: Results, version: str, old: Results) -> dict[str, Any]:
    new = {}
    for name, judged in old.items():
        ours = {each.sentence: each for each in dev[name]}
        new[name] = [ours[each.sentence] for each in judged]
    better, worse = changes(as_written(new), as_written(old))
    differences = {name: compare(new[name], old[name]) for name in old}
    return {"version": version, "differences": differences, "changes": {"Better": better, "Worse": worse}}


def _chart(lines: Lines, x: str, y: str, *, log: bool = False) -> str:
    """A data URL. The same lines give the same bytes."""
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.add_subplot(xlabel=x, ylabel=y, yscale="log" if log else "linear")
    for name, points in lines.items():
        axes.plot(*zip(*points, strict=True), marker=".", linewidth=1, label=name)
    if lines:
        figure.legend(loc="outside right upper", frameon=False, fontsize="small")
    image = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "yomiwake", "svg.fonttype": "none"}):
        figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
