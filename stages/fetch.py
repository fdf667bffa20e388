"""Fetch the corpora that come from GitHub."""

from yomiwake.corpus.fetch import fetch
from yomiwake.corpus.settings import parse_corpora
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Fetch the corpora that come from GitHub, and check their content."""
    (stage.data / "raw").mkdir(parents=True, exist_ok=True)
    for name, corpus in parse_corpora(stage.params["corpora"]).items():
        if corpus.github:
            fetch(**corpus.github.model_dump(), target=corpus.path)
            print(f"{name}: {corpus.github.repository} at {corpus.github.commit[:12]} is in {corpus.path}", flush=True)


if __name__ == "__main__":
    run_stage(main)
