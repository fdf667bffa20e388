"""``yomiwake rollback``"""

import argparse

from yomiwake.cli.registry_options import add_registry_options
from yomiwake.registry.champions import rollback
from yomiwake.registry.connection import project_params
from yomiwake.registry.store import SHIPPED_WITH, Registry
from yomiwake.training.release.loading import try_out


def configure(parser: argparse.ArgumentParser) -> None:
    add_registry_options(parser)


def run(args: argparse.Namespace) -> int:
    registry = Registry.from_params(project_params(args.params), args.name)
    left, restored, passed_over = rollback(registry, try_out)
    for reason in passed_over:
        print(reason)
    print(f"Version {restored} of '{registry.name}' is the champion again, in place of version {left}.")
    if release := registry.version(restored).tags.get(SHIPPED_WITH):
        print(f"It is the model that yomiwake {release} ships.")
    return 0
