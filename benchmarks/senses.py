"""Tokens a second of the all-words model, on the test documents of the senses pipeline."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

from yomiwake.senses import SenseTagger
from yomiwake.training.senses.corpus import by_sentence


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("pipelines/senses/out"), help="the pipeline's outputs")
    out = parser.parse_args().out
    tokens = pd.read_parquet(out / "tokens.parquet").query("split == 'test'")
    sentences = [list(zip(forms, words, strict=True)) for forms, words in by_sentence(tokens, "form", "word")]
    tagger = SenseTagger(out / "bundle", device="cpu", threads=1)
    layout, starts = tagger.layout, tokens.sentence.diff() != 0
    columns = {layout.boundary: starts.map({True: "B", False: "I"}), layout.sentence: tokens.sentence}
    columns |= {layout.word: tokens.word, layout.form: tokens.form}

    with TemporaryDirectory() as scratch:
        table = Path(scratch) / "tokens.csv"
        pd.DataFrame({name: cells for name, cells in columns.items() if name}).to_csv(table, index=False)
        command = [Path(sys.executable).with_name("yomiwake"), "senses", "tag", "--model", out / "bundle", table]
        ways: dict[str, Callable[[], object]] = {
            "tag_many, one thread": lambda: list(tagger.tag_many(sentences)),
            "yomiwake senses tag, whole process": lambda: subprocess.run(command, check=True, capture_output=True),
        }
        for name, work in ways.items():
            rate = len(tokens) / median(seconds(work) for _ in range(3))
            print(f"{name}: {rate:,.0f} tokens/s (median of 3 runs over {len(tokens):,} tokens)")


if __name__ == "__main__":
    main()
