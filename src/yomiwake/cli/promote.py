"""``yomiwake promote``"""

import argparse
from pathlib import Path

from yomiwake.corpus.settings import parse
from yomiwake.params import PARAMS, load_params
from yomiwake.registry.store import CANDIDATE, Registry
from yomiwake.training.pipeline.data import held_out
from yomiwake.training.pipeline.stage import DATA
from yomiwake.training.release.gate import Gate
from yomiwake.training.release.promotion import promote


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if the gate refuses the version."
    parser.add_argument("version", nargs="?", default=CANDIDATE, help="a number or an alias (default: %(default)s)")
    parser.add_argument("--params", type=Path, default=PARAMS, help="the gate and the registry (default: %(default)s)")
    parser.add_argument("--data", type=Path, default=DATA, help="the pipeline's data (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    params = load_params(args.params)
    registry, gate = Registry.from_params(params), parse(Gate, params["gate"], "gate")
    version = registry.version(args.version)
    dev = held_out(args.data, params.section("corpora"), "dev", limit=gate.max_sentences)
    return 0 if promote(registry, version, gate, dev) else 1
