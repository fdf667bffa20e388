"""The pipeline's figures as Markdown."""

import re
from collections.abc import Mapping
from typing import Any

from yomiwake.training.senses.formats import FORMATS, Format

Figures = Mapping[str, Any]

_NAMES = {
    "all_words": "All-words model",
    "logistic_regression": "Logistic regression per word",
    "most_frequent": "Most frequent label",
    "separate": "(1) A model per word",
    "carried": "(2) Weights carried over",
    "joint": "(3) Joint with the work",
    "grid": "(1) with grid search",
    "joint_sense": "Label, joint",
    "sense_only": "Label alone",
    "joint_work": "Work, joint",
    "work_only": "Work alone",
}


def all_words_report(form: Format, metrics: Figures, details: Figures) -> str:
    raw = {
        f"{corpus}{note}": figures[key]
        for key, note in (("raw_text", ""), ("unfamiliar", ", trained without it"))
        for corpus, figures in metrics["corpora"].items()
        if key in figures
    }
    blocks = [
        "# The all-words model",
        _task(form),
        "## From raw text: F1 and other figures in percent, on the test documents",
        _table(
            "Corpus", {name: {k: v for k, v in row.items() if not isinstance(v, dict)} for name, row in raw.items()}
        ),
    ]
    for corpus, figures in metrics["corpora"].items():
        targets = figures["targets"]
        blocks += [
            f"## From given tokens: {corpus}",
            "Accuracy in percent on {instances:,} test instances of {words} target words.".format(**targets),
            _table("Method", targets["test"]),
            _table("Chi-square against", targets["chi_square"]),
            _table("Word", details[corpus]["word"]),
            _table("Work", details[corpus]["work"]),
        ]
    return _page(*blocks)


def experiments_report(form: Format, results: Figures) -> str:
    size = results["size"]
    return _page(
        "# The experiments of Taki and Komiya (2022)",
        _task(form),
        f"Size: {size['words']} words and {size['instances']:,} instances, {size['test_instances']:,} of them test. "
        f"{size['unknown_token_rate']}% of the corpus's subword tokens are unknown to the encoder. "
        f"One word's model takes {size['megabytes_per_word']} MB.",
        "Intervals are of 95%: from resampling the test documents, and in tables 5 and 7 by Wilson's method.",
        _table("Setting", {name: {"value": value} for name, value in results["settings"].items()}),
        "## Table 4: accuracy by method",
        _table("Method", results["table4"]),
        "## Table 5: accuracy by word",
        _table("Word", results["table5"]),
        "## Table 6: two outputs against one",
        _table("Task", results["table6"]),
        "## Table 7: accuracy by work",
        _table("Work", results["table7"]),
        "## Leads in the micro average, and chi-square tests",
        _table("Pair", results["chi_square"]),
        "## What the grid search chose",
        _table("Word", results["grid"]),
    )


def _task(form: Format) -> str:
    if form.labels_are == FORMATS["chj-wlsp"].labels_are:
        return f"The labels are {form.labels_are}."
    return f"The labels are {form.labels_are}, not CHJ-WLSP's senses, so these figures do not compare with the paper's."


def _page(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"


def _table(corner: str, rows: Mapping[str, Figures]) -> str:
    columns = list(next(iter(rows.values())))
    lines = [[corner, *map(_name, columns)], ["---"] * (len(columns) + 1)]
    lines += [[_name(name), *(_cell(column, row[column]) for column in columns)] for name, row in rows.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _name(name: str) -> str:
    return " vs ".join(_NAMES.get(part) or _escaped(part) for part in name.split(" vs "))


def _cell(column: str, value: Any) -> str:
    return f"{value:.2f}" if column in ("macro", "micro", *_NAMES) else _escaped(str(value))


def _escaped(text: str) -> str:
    return re.sub(r"[\\|<>\[\]*`&]", r"\\\g<0>", " ".join(text.split()))
