"""Record the adaptation in MLflow and register its bundle."""

from pathlib import Path

from yomiwake.registry.store import Registry
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.pipeline.registration import Receipt
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.release import pyfunc
from yomiwake.training.release.registration import read_scores
from yomiwake.training.release.tracking import register_candidate, tracked_run


def main(stage: Stage) -> None:
    """Log the settings, the scores and the parent's digest, and give the bundle the alias 'candidate'."""
    registry, bundle = Registry.from_params(stage.params), open_bundle(stage.out / "bundle")
    made, experiment, scores = bundle.provenance, str(stage.params["tracking.experiment"]), stage.out / "scores.json"
    receipt = Receipt(stage.out / "registered.json", registry, bundle, [experiment, made], [scores])
    if version := receipt.registered_version():
        print(f"The bundle is already version {version} of '{registry.name}'")
        return
    with tracked_run(
        registry.uri,
        experiment,
        name=made["preset"],
        params=stage.params["adapt"] | made["settings"],
        metrics=read_scores(scores, bundle),
        tags={"digest": bundle.digest, "parent": made["parent"], "git": made["git"]},
    ) as run:
        version = register_candidate(registry, bundle, code=Path(pyfunc.__file__), signature=pyfunc.SIGNATURE)
    receipt.write(version, run)


if __name__ == "__main__":
    run_stage(main)
