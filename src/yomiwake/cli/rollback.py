"""``yomiwake rollback``"""

import argparse
from pathlib import Path

from yomiwake.params import PARAMS, load_params
from yomiwake.registry.store import Registry
from yomiwake.training.release.promotion import rollback


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--params", type=Path, default=PARAMS, help="names the registry (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    registry = Registry.from_params(load_params(args.params))
    left, restored = rollback(registry)
    print(f"Version {restored} of '{registry.name}' is the champion again, in place of version {left}.")
    return 0
