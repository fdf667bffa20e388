"""The options of every command that runs an analyser."""

import argparse
from typing import Any

from yomiwake.lexicon.user.dictionary import UserDictionary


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
    dictionary = UserDictionary.read(*args.user_dictionary, encoding=args.dictionary_encoding)
    return {"device": args.device, "beam": args.beam, "user_dictionary": dictionary, "threads": args.threads}
