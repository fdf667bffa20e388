"""Record the all-words run in MLflow and register its bundle."""

import json
from pathlib import Path

from yomiwake.registry.store import Registry
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.pipeline.recipe import read_curves
from yomiwake.training.pipeline.registration import Receipt
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.release.registration import read_scores
from yomiwake.training.release.tracking import register_candidate, tracked_run
from yomiwake.training.senses import pyfunc


def main(stage: Stage) -> None:
    """Log the settings, curves, scores and report, and give the bundle the alias 'candidate'."""
    registry, bundle = Registry.from_params(stage.params), open_bundle(stage.out / "bundle")
    made, metrics = bundle.provenance, stage.out / "metrics"
    scores = read_scores(metrics / "all_words.json", bundle)
    experiment = str(stage.params["tracking.experiment"])
    logged = [stage.out / "all_words.md", metrics / "all_words.json", metrics / "training.json"]
    receipt = Receipt(stage.out / "registered.json", registry, bundle, [experiment, made], logged)
    if version := receipt.registered_version():
        print(f"The bundle is already version {version} of '{registry.name}'")
        return
    with tracked_run(
        registry.uri,
        experiment,
        name="all-words",
        params={"corpus": stage.params["corpus"], **made["settings"]},
        metrics=scores | json.loads((metrics / "training.json").read_bytes()),
        curves=read_curves(stage.out / "trained"),
        tags={"digest": bundle.digest, "labels": made["labels"], "git": made["git"], "data": made["data"]},
        files=[stage.out / "all_words.md"],
    ) as run:
        version = register_candidate(registry, bundle, code=Path(pyfunc.__file__), signature=pyfunc.SIGNATURE)
    receipt.write(version, run)


if __name__ == "__main__":
    run_stage(main)
