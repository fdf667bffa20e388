"""Teach the parent model the corrections."""

from yomiwake.training.adapt.adaptation import adapt
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Write the adapted bundle, and list what it did not learn."""
    settings = stage.params["adapt"]
    result = adapt(
        settings["corrections"],
        stage.out / "bundle",
        model=settings["model"],
        text=() if settings["text"] == settings["corrections"] else settings["text"],
        steps=settings["steps"],
        seed=settings["seed"],
    )
    print(*result.report(), sep="\n")


if __name__ == "__main__":
    run_stage(main)
