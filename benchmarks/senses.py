"""Words a second of CPU time of the sense tagger, on the test documents of the senses pipeline."""

import argparse
import time
from pathlib import Path

import pandas as pd

from yomiwake.senses import SenseTagger
from yomiwake.training.senses.tagging import raw_text, tagged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("pipelines/senses/out"), help="the pipeline's outputs")
    parser.add_argument("--words", type=int, default=30_000, help="from each corpus (default: %(default)s)")
    args = parser.parse_args()
    test = pd.read_parquet(args.out / "tokens.parquet").query("split == 'test'")
    for corpus, tokens in test.groupby("corpus").head(args.words).groupby("corpus"):
        text, _ = raw_text(tokens)
        for way in ("raw text", "given tokens"):
            tagger = SenseTagger(args.out / "bundle", device="cpu", threads=1)  # A new one remembers no lookups.
            start = time.process_time()
            words = tagger.tag_text(text) if way == "raw text" else tagged(tagger, tokens)
            print(f"{corpus}, {way}: {len(words) / (time.process_time() - start):,.0f} words/s")


if __name__ == "__main__":
    main()
