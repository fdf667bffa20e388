"""Record the run in MLflow and register its bundle."""

from pathlib import Path

from yomiwake.registry.store import Registry
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.pipeline.recipe import read_curves
from yomiwake.training.pipeline.registration import Receipt
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.release import pyfunc
from yomiwake.training.release.registration import read_scores
from yomiwake.training.release.tracking import register_candidate, tracked_run


def main(stage: Stage) -> None:
    """Log the settings, curves, scores and report, and give the bundle the alias 'candidate'."""
    registry, bundle = Registry.from_params(stage.params), open_bundle(stage.out / "bundle")
    made, evaluation = bundle.provenance, stage.out / "evaluation"
    scores = read_scores(evaluation / "metrics.json", bundle)
    data_settings = {key: stage.params.values[key] for key in ("data", "pseudo") if key in stage.params.values}
    experiment = str(stage.params["tracking.experiment"])
    files = [evaluation / "report.html", evaluation / "metrics.json", stage.work / "examples.json"]
    receipt = Receipt(stage.out / "registered.json", registry, bundle, [experiment, made, data_settings], files)
    if version := receipt.registered_version():
        print(f"The bundle is already version {version} of '{registry.name}'")
        return
    with tracked_run(
        registry.uri,
        experiment,
        name=made["preset"],
        params={"model": made["preset"], **made["settings"], **data_settings},
        metrics=scores | {"agreement": made["check"]["agreement"]},
        curves=read_curves(stage.work / "trained"),
        tags={"digest": bundle.digest, "git": made["git"], "data": made["data"]},
        files=files,
    ) as run:
        version = register_candidate(registry, bundle, code=Path(pyfunc.__file__), signature=pyfunc.SIGNATURE)
    receipt.write(version, run)


if __name__ == "__main__":
    run_stage(main)
