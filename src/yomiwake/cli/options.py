"""The options of every command that runs an analyser."""

import argparse
import os
from typing import TYPE_CHECKING, Any

from yomiwake.runtime.bundle import Bundle
from yomiwake.workers.policy import suits_workers

if TYPE_CHECKING:
    from yomiwake.analyzer import Analyzer


def add_analyzer_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-m", "--model", metavar="PATH", help="a bundle's folder or models:/NAME@ALIAS (default: the shipped model)")
    add("-u", "--user-dictionary", action="append", default=[], metavar="FILE", help="a CSV or TSV; may be repeated")
    add("--dictionary-encoding", default="utf-8", metavar="ENCODING", help="of the user dictionaries (default: utf-8)")
    add("--beam", type=int, metavar="N", help="width of the search, 1 for greedy (default: the model's own)")
    add("--device", choices=("auto", "cpu", "cuda"), default="auto", help="where the model runs (default: auto)")
    add("--threads", type=int, metavar="N", help="the most cores to use (default: all)")


def analyzer_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of ``Analyzer`` other than the model. This reads the user dictionaries."""
    dictionary = None
    if args.user_dictionary:
        from yomiwake.lexicon.user.dictionary import UserDictionary  # Only those who use it pay for importing it.

        dictionary = UserDictionary.read(*args.user_dictionary, encoding=args.dictionary_encoding)
    return {"device": args.device, "beam": args.beam, "user_dictionary": dictionary, "threads": args.threads}


def limit_blas_threads() -> None:
    """Call it before NumPy is imported. The pool of OpenBLAS slows the start, and competes with the model."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def build_analyzer(bundle: Bundle, *, workers: int, settings: dict[str, Any]) -> "Analyzer":
    """Where ``workers`` will fill the cores, each copy of the analyser keeps to one."""
    from yomiwake.analyzer import Analyzer

    if workers and suits_workers(bundle.kind, settings["device"]):
        settings = settings | {"threads": 1}
    return Analyzer(bundle, **settings)
