"""``yomiwake register``"""

import argparse
from pathlib import Path

from yomiwake.cli.registry_options import add_registry_options
from yomiwake.engines.locate import locate
from yomiwake.errors import InputError
from yomiwake.registry.connection import project_params, tracking_setting, without_password
from yomiwake.registry.store import Registry
from yomiwake.senses.tagger import KIND as SENSES
from yomiwake.training.release.loading import try_out
from yomiwake.training.release.registration import read_scores, register
from yomiwake.training.release.tracking import make_candidate

_NOT_FIGURES = ("options", "errors", "against")
"""Of the keys that evaluate writes. The last two hold the user's sentences, which stay out of the registry."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The registry is MLFLOW_TRACKING_URI, or tracking.uri in params.yaml, or else mlflow.db here."
    add = parser.add_argument
    add("bundle", metavar="BUNDLE", help="a bundle's folder, 'shipped' or models:/NAME@ALIAS")
    add("--scores", type=Path, metavar="FILE", help="what evaluate --json wrote for this bundle, to keep with it")
    add_registry_options(parser)


def run(args: argparse.Namespace) -> int:
    params, bundle = project_params(args.params), locate(args.bundle)
    registry = Registry.from_params(params, args.name)
    if bundle.kind == SENSES and not args.name and "all_words" not in params.values:
        registry = Registry(registry.uri, f"{registry.name}-senses")  # The settings name an analyser's model.
    scores = read_scores(args.scores, bundle) if args.scores else {}
    if any(scores.get("options", {}).values()):
        raise InputError(f"{args.scores} is not of the bundle alone: evaluate it without --beam or a user dictionary")
    try_out(bundle)
    experiment = tracking_setting(params, "experiment", registry.name)
    metrics = {key: value for key, value in scores.items() if key not in _NOT_FIGURES}
    version = register(registry, bundle, experiment=experiment, metrics=metrics)
    make_candidate(registry, version)
    print(f"Version {version} of '{registry.name}' is the candidate, in {without_password(registry.uri)}")
    return 0
