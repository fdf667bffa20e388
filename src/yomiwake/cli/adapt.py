"""``yomiwake adapt``"""

import argparse
import sys
from pathlib import Path

from yomiwake.engines.locate import SHIPPED_NAME
from yomiwake.training.adapt.adaptation import adapt


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Corrections are written as {平和|ぴんふ}. `yomiwake review` picks sentences to correct."
    add = parser.add_argument
    add("corrections", nargs="+", type=Path, metavar="CORRECTIONS", help="marked, KNP or Juman++ files, or folders")
    add("-o", "--out", type=Path, required=True, metavar="BUNDLE", help="the folder for the adapted model")
    add("-m", "--model", default=SHIPPED_NAME, metavar="PATH", help="the model to start from (default: %(default)s)")
    add("--text", type=Path, action="append", default=[], metavar="FILE", help="unlabelled text of the same field")
    add("--steps", type=int, metavar="N", help="of training (default: 6 for each sentence, and at least 400)")
    add("--seed", type=int, default=0, metavar="N", help="of the random choices (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    result = adapt(args.corrections, args.out, model=args.model, text=args.text, steps=args.steps, seed=args.seed)
    sys.stdout.buffer.writelines(f"{line}\n".encode(errors="replace") for line in result.report())  # UTF-8 anywhere.
    return 0
