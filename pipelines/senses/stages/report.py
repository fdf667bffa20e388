"""Make the paper's tables."""

import json
from typing import Any

import pandas as pd

from yomiwake.registry.connection import tracking_uri
from yomiwake.training.pipeline.provenance import file_hashes, git_state, write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.release.tracking import tracked_run
from yomiwake.training.senses.formats import format_of
from yomiwake.training.senses.report import experiments_report
from yomiwake.training.senses.settings import corpus_settings, experiment_settings
from yomiwake.training.senses.tabulation import tabulate


def main(stage: Stage) -> None:
    """Write tables 4 to 7 and the chi-square tests as metrics and a report, and record them in MLflow."""
    folder, form = stage.out / "experiments", format_of(corpus_settings(stage.params))
    settings = experiment_settings(stage.params).model_dump()
    results = tabulate(pd.read_parquet(folder / "predictions.parquet"))
    results["size"] = json.loads((folder / "size.json").read_bytes())
    metrics, report = stage.out / "metrics" / "experiments.json", stage.out / "experiments.md"
    write_json(metrics, results)
    report.write_text(experiments_report(form, results | {"settings": settings}), encoding="utf-8")
    with tracked_run(
        tracking_uri(stage.params),
        str(stage.params["tracking.experiment"]),
        name=f"per-word-{stage.params['preset']}",
        params={"corpus": stage.params["corpus"], **settings},
        metrics={name: _numbers(results[name]) for name in ("table4", "table6", "chi_square", "size")},
        tags={
            "labels": form.labels_are,
            "git": git_state(),
            "data": file_hashes([stage.data / "tokens.parquet"], stage.data),
        },
        files=[report, metrics],
    ):
        print(f"The report is {report}")


def _numbers(table: dict[str, Any]) -> dict[str, Any]:
    """Without the intervals, which are text."""
    kept = {name: cell for name, cell in table.items() if not isinstance(cell, str)}
    return {name: _numbers(cell) if isinstance(cell, dict) else cell for name, cell in kept.items()}


if __name__ == "__main__":
    run_stage(main)
