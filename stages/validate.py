"""Validate the converted corpora."""

import json
from collections.abc import Iterator

from yomiwake.corpus.checks import Suite, sentence_suite, split_suites, word_suite
from yomiwake.corpus.settings import DataSettings, ValidationSettings, parse, parse_corpora
from yomiwake.corpus.tables import read_table
from yomiwake.corpus.validation import validate
from yomiwake.errors import InputError
from yomiwake.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Check every corpus with Great Expectations. A failure names the sentence, and stops the pipeline."""
    report, passed = stage.data / "validation" / "report", stage.data / "validation" / "passed.json"
    passed.unlink(missing_ok=True)
    outcomes = validate(_suites(stage), report)
    if failures := [outcome for outcome in outcomes if not outcome.passed]:
        faults = ("\n    ".join([f"  {each.suite}: expected that {each.rule}", *each.examples]) for each in failures)
        raise InputError("\n".join(["the data is not valid", *faults, f"The report is {report / 'index.html'}"]))
    rates: dict[str, dict[str, float]] = {}
    for outcome in outcomes:
        if outcome.percent < 100:
            rates.setdefault(outcome.suite, {})[outcome.rule] = outcome.percent
    passed.write_text(json.dumps({"checks passed": len(outcomes), **rates}, indent=2) + "\n", encoding="utf-8")
    print(f"{len(outcomes)} checks passed. The report is {report / 'index.html'}")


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


if __name__ == "__main__":
    run_stage(main)
