"""Fetch JSUT's sentences and accents."""

from yomiwake.corpus.fetch import fetch
from yomiwake.corpus.settings import Archive, parse
from yomiwake.training.accent.corpus import read_corpus
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Fetch JSUT's sentences and accents, check their content, and join them in one table."""
    folders = {name: stage.data / "raw" / name for name in ("texts", "accents")}
    for name, folder in folders.items():
        fetch(**parse(Archive, stage.params[f"corpus.{name}"], f"corpus.{name}").model_dump(), target=folder)
    read_corpus(**folders).to_parquet(stage.data / "corpus.parquet")


if __name__ == "__main__":
    run_stage(main)
