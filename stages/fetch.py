"""Fetch the corpora that come from GitHub."""

from yomiwake.corpus.fetch import fetch
from yomiwake.corpus.settings import parse_sources
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Fetch the corpora that come from GitHub, and check their content."""
    (stage.data / "raw").mkdir(parents=True, exist_ok=True)
    for corpus in parse_sources(stage.params.values):
        if corpus.github:
            fetch(**corpus.github.model_dump(), target=corpus.path)
            print(f"{corpus.github.repository} at {corpus.github.commit[:12]} is in {corpus.path}", flush=True)


if __name__ == "__main__":
    run_stage(main)
