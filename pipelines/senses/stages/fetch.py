"""Fetch the open corpora."""

from yomiwake.corpus.fetch import fetch
from yomiwake.corpus.settings import Archive, parse
from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.settings import corpus_settings


def main(stage: Stage) -> None:
    """Fetch each corpus of ``archives`` whose place under out/raw corpus.path names, and check its content."""
    raw = stage.data / "raw"
    raw.mkdir(parents=True, exist_ok=True)
    wanted = [part.path.resolve() for part in corpus_settings(stage.params).parts]
    for name, archive in stage.params.section("archives").items():
        if any(path.is_relative_to((raw / name).resolve()) for path in wanted):
            fetch(**parse(Archive, archive, f"archives.{name}").model_dump(), target=raw / name)


if __name__ == "__main__":
    run_stage(main)
