"""``yomiwake rollback``"""

import argparse
from pathlib import Path

from yomiwake.pipeline.params import PARAMS, load_params
from yomiwake.registry.promotion import rollback
from yomiwake.registry.store import Registry


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--params", type=Path, default=PARAMS, help="names the registry (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    registry = Registry.from_params(load_params(args.params))
    left, restored = rollback(registry)
    print(f"Version {restored} of '{registry.name}' is the champion again, in place of version {left}.")
    return 0
