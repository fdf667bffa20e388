"""Record the run in MLflow."""

import json

from yomiwake.registry.connection import tracking_uri
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.accent.export import LOSSES
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.release.tracking import tracked_run


def main(stage: Stage) -> None:
    """Log the settings, the losses, the scores and the bundle itself."""
    bundle = open_bundle(stage.out / "bundle")
    made = bundle.provenance
    with tracked_run(
        tracking_uri(stage.params),
        str(stage.params["tracking.experiment"]),
        name="accent",
        params=made["settings"],
        metrics=json.loads((stage.out / "scores.json").read_bytes()),
        curves={"loss": list(enumerate(json.loads((stage.out / "trained" / LOSSES).read_bytes()), 1))},
        tags={"digest": bundle.digest, "analyser": made["analyser"], "git": made["git"], "data": made["data"]},
        files=[bundle.folder],
    ) as run:
        write_json(stage.out / "run.json", {"run": run})


if __name__ == "__main__":
    run_stage(main)
