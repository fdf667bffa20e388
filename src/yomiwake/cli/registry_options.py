"""The options of every command that changes the registry."""

import argparse
from pathlib import Path

from yomiwake.support.params import PARAMS


def add_registry_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", help="of the registered model (default: tracking.registered_model, or else yomiwake)")
    add("--params", type=Path, metavar="FILE", help=f"the settings (default: {PARAMS}, if there is one)")
