"""Score the adapted model beside its parent."""

from pathlib import Path

from yomiwake.analyzer import Analyzer
from yomiwake.evaluation.assessment import assess, differences
from yomiwake.evaluation.files import read_material
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Write each set's scores of both models, with the digest of the bundle that they belong to."""
    adapted, parent = Analyzer(stage.out / "bundle"), Analyzer(stage.params["adapt.model"])
    scores = {}
    for name, path in stage.params["sets"].items():
        material = read_material([Path(path)])
        found = differences(assess(adapted, material), assess(parent, material))
        scores[name] = {score: {"model": each.new, "parent": each.old} for score, each in found.items()}
    write_json(stage.out / "scores.json", {"digest": adapted.bundle.digest, **scores})


if __name__ == "__main__":
    run_stage(main)
