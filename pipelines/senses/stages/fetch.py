"""Fetch OpenCHJ-Torahiro."""

from yomiwake.corpus.fetch import fetch
from yomiwake.corpus.settings import Archive, parse
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.settings import corpus_settings


def main(stage: Stage) -> None:
    """Fetch OpenCHJ-Torahiro and check its content, unless corpus.path names another corpus."""
    target = stage.data / "raw" / "torahiro"
    target.parent.mkdir(parents=True, exist_ok=True)
    if corpus_settings(stage.params).path.resolve().is_relative_to(target.resolve()):
        fetch(**parse(Archive, stage.params["torahiro"], "torahiro").model_dump(), target=target)


if __name__ == "__main__":
    run_stage(main)
