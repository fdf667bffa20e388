"""``yomiwake pull``"""

import argparse
from pathlib import Path

from yomiwake.engines.locate import locate
from yomiwake.registry.deploy import deploy


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The registry is MLFLOW_TRACKING_URI, or tracking.uri in params.yaml, or else mlflow.db here."
    parser.add_argument("model", help="models:/NAME@ALIAS or models:/NAME/VERSION")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or one that holds an earlier bundle")


def run(args: argparse.Namespace) -> int:
    bundle = deploy(locate(args.model), args.folder)
    print(f"{args.folder} holds {args.model}: a {bundle.kind} model, bundle {bundle.digest[:12]}")
    return 0
