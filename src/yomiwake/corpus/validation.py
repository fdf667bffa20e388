"""Runs suites through Great Expectations, and writes its HTML report."""

import html
import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)
from jinja2 import Template

from yomiwake.corpus.checks import Suite
from yomiwake.errors import InputError

_EXAMPLES = 3
_SUMMARY = Path(__file__).with_name("report.html")
_BEACON = re.compile(r"https://great-expectations-web-assets[^\"']*")
"""A remote logo in Great Expectations' pages, whose address identifies the run."""


class Outcome(NamedTuple):
    suite: str
    rule: str
    passed: bool
    percent: float
    """The share of rows that follow the rule."""
    examples: list[str]
    """The first rows that do not, each with its place."""


def require_valid(suites: Iterable[Suite], folder: Path) -> None:
    """Write ``report/``, and then either write ``passed.json`` or raise an error that names the faulty rows."""
    report, passed = folder / "report", folder / "passed.json"
    passed.unlink(missing_ok=True)
    outcomes = validate(suites, report)
    if failures := [outcome for outcome in outcomes if not outcome.passed]:
        faults = ("\n    ".join([f"  {each.suite}: expected that {each.rule}", *each.examples]) for each in failures)
        raise InputError("\n".join(["the data is not valid", *faults, f"The report is {report / 'index.html'}"]))
    rates: dict[str, dict[str, float]] = {}
    for outcome in outcomes:
        if outcome.percent < 100:
            rates.setdefault(outcome.suite, {})[outcome.rule] = outcome.percent
    passed.write_text(json.dumps({"checks passed": len(outcomes), **rates}, indent=2) + "\n", encoding="utf-8")
    print(f"{len(outcomes)} checks passed. The report is {report / 'index.html'}")


def validate(suites: Iterable[Suite], report: Path) -> list[Outcome]:
    """Check every suite, and write ``report/index.html`` whether they pass or not."""
    shutil.rmtree(report, ignore_errors=True)
    context = _context(report / "details")
    source = context.data_sources.add_pandas("corpora")
    outcomes = []
    for suite in suites:
        definition = gx.ValidationDefinition(
            name=suite.name,
            data=source.add_dataframe_asset(suite.name).add_batch_definition_whole_dataframe("all"),
            suite=context.suites.add(gx.ExpectationSuite(suite.name, suite.expectations)),
        )
        results = context.validation_definitions.add(definition).run(
            batch_parameters={"dataframe": _escaped(suite.rows)},
            result_format="SUMMARY",
            run_id=gx.RunIdentifier(suite.name),
        )
        outcomes += [_outcome(suite, result) for result in results.results]
    context.build_data_docs()
    for page in report.rglob("*.html"):
        page.write_text(_BEACON.sub("data:,", page.read_text(encoding="utf-8")), encoding="utf-8")
    summary = Template(_SUMMARY.read_text(encoding="utf-8"), autoescape=True)
    (report / "index.html").write_text(summary.render(outcomes=outcomes), encoding="utf-8")
    return outcomes


def _context(folder: Path) -> Any:
    site = {
        "class_name": "SiteBuilder",
        "show_how_to_buttons": False,
        "store_backend": {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(folder.resolve())},
        "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
    }
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        data_docs_sites={"report": site},
        progress_bars=ProgressBarsConfig(globally=False),
    )
    return gx.get_context(project_config=config, mode="ephemeral")


def _escaped(rows: pd.DataFrame) -> pd.DataFrame:
    """Great Expectations copies unexpected values into its pages as they are, markup included."""
    texts = [column for column in rows.drop(columns="place") if not pd.api.types.is_numeric_dtype(rows[column])]
    escapes = {column: {text: html.escape(text) for text in rows[column].dropna().unique()} for column in texts}
    return rows.assign(**{column: rows[column].map(escapes[column]) for column in texts})


def _outcome(suite: Suite, result: Any) -> Outcome:
    rows, values = (result.result.get(f"partial_unexpected_{key}") or [] for key in ("index_list", "list"))
    examples = [
        f"{suite.rows.at[row, 'place']}: {html.unescape(repr(value))}"
        for row, value in zip(rows[:_EXAMPLES], values, strict=False)
    ]
    percent = round(100 - (result.result.get("unexpected_percent") or 0), 2)
    return Outcome(suite.name, str(result.expectation_config.notes), bool(result.success), percent, examples)
