"""Validate the converted corpora."""

from collections.abc import Iterator

from yomiwake.corpus.checks import Suite, pronounced_suites, sentence_suite, split_suites, word_suite
from yomiwake.corpus.settings import (
    HALVES,
    DataSettings,
    PronouncedSettings,
    ValidationSettings,
    parse,
    parse_corpora,
    parse_named,
)
from yomiwake.corpus.tables import read_table
from yomiwake.corpus.validation import require_valid
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Check every corpus with Great Expectations. A failure names the sentence, and stops the pipeline."""
    require_valid(_suites(stage), stage.data / "validation")


def _suites(stage: Stage) -> Iterator[Suite]:
    data = parse(DataSettings, stage.params.values.get("data"), "data")
    limits = parse(ValidationSettings, stage.params.values.get("validation"), "validation")
    for name, corpus in parse_corpora(stage.params["corpora"]).items():
        print(f"Checking {name}", flush=True)
        annotated, whole = (read_table(stage.data / "corpus" / f"{name}{form}.parquet") for form in ("", ".whole"))
        yield from split_suites(name, annotated, corpus, data.max_documents)
        yield sentence_suite(name, annotated)
        yield sentence_suite(f"{name} whole", whole)
        yield word_suite(name, annotated, limits)
    for name, labels in parse_named(PronouncedSettings, stage.params.get("pronounced"), "pronounced").items():
        halves = {half: read_table(stage.data / "texts" / half / f"{name}.parquet") for half in HALVES}
        sizes = {half: min(size, data.max_documents or size) for half, size in labels.sizes.items()}
        yield from pronounced_suites(name, halves, sizes)


if __name__ == "__main__":
    run_stage(main)
