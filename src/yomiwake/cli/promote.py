"""``yomiwake promote``"""

import argparse
from functools import partial
from pathlib import Path

from yomiwake.cli.registry_options import add_registry_options
from yomiwake.corpus.settings import parse
from yomiwake.errors import InputError
from yomiwake.registry.connection import project_params
from yomiwake.registry.store import CANDIDATE, KIND, Registry
from yomiwake.senses.tagger import KIND as SENSES
from yomiwake.support.params import Params
from yomiwake.training.pipeline.stage import DATA
from yomiwake.training.release.gate import MAIN, Gate
from yomiwake.training.release.promotion import promote
from yomiwake.training.release.trials import analyser_trials
from yomiwake.training.senses.trials import tagger_trials


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A set is a file or folder of labelled sentences. The exit status is 1 if the gate refuses."
    add = parser.add_argument
    add("version", nargs="?", default=CANDIDATE, help="a number or an alias (default: %(default)s)")
    repeated = partial(add, type=Path, action="append", default=[], metavar="SET")
    repeated("--set", help="a set of yours on which the version must not lose; may be repeated")
    repeated("--gain", help="a set of yours on which it must gain significantly; may be repeated")
    add("--min-gain", type=float, metavar="POINTS", help="the least gain on each set of --gain")
    add("--min-sentences", type=int, metavar="N", help="the fewest that count as evidence (default: 20)")
    add("--ignore-shipped", action="store_true", help="let a first champion be worse than the shipped model")
    add("--data", type=Path, metavar="FOLDER", help=f"the pipeline's data (default: {DATA})")
    add_registry_options(parser)


def run(args: argparse.Namespace) -> int:
    params = project_params(args.params)
    registry = Registry.from_params(params, args.name)
    version = registry.version(args.version)
    if version.tags.get(KIND) == SENSES:
        if "corpora" in params.values:
            params = Params(params.path, {})  # An analyser's floors say nothing of a sense tagger.
        gate = _gate(params, args)
        trials = partial(tagger_trials, gate, params, args.data or params.path.parent / DATA)
    else:
        gate = _gate(params, args)
        lacks_corpora = "corpora" in params.values and not args.data and not (DATA / "corpus").is_dir()
        if lacks_corpora and "parent" in registry.bundle(version).provenance:
            print(f"The corpora are not in {DATA}, so the adapted model is judged on your sets and the built-in one.")
            gate, params = gate.for_own_sets(), Params(params.path, {})
        trials = partial(analyser_trials, gate, params, args.data or DATA)
    return 0 if promote(registry, version, gate, trials, ignore_shipped=args.ignore_shipped) else 1


def _gate(params: Params, args: argparse.Namespace) -> Gate:
    """The options add to the settings. The pipeline's must have ``gate``, or a slip in that name would open it."""
    if args.min_gain is not None and not args.gain:
        raise InputError("--min-gain needs a set to gain on: give it with --gain")
    gate = parse(Gate, params["gate"] if "corpora" in params.values else params.values.get("gate"), "gate")
    sets = {name: params.path.parent / path for name, path in gate.sets.items()}
    added = {
        "sets": sets | {str(path): path for path in args.set + args.gain},
        "gains": gate.gains | {str(path): {MAIN: args.min_gain or 0} for path in args.gain},
        "min_sentences": gate.min_sentences if args.min_sentences is None else args.min_sentences,
    }
    return parse(Gate, gate.model_dump() | added, "gate")
