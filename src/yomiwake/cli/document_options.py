"""The options of every command that reads a document."""

import argparse
from typing import TYPE_CHECKING

from yomiwake.documents import KINDS

if TYPE_CHECKING:
    from yomiwake.furigana import Corrections

STANDARD_STREAM = "-"


def add_document_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--kind", choices=KINDS, help="of the document (default: what its name and content show)")
    add("--encoding", help="of the document, such as cp932 (default: what HTML declares, or utf-8)")


def add_corrections_option(parser: argparse.ArgumentParser) -> None:
    summary = "a table of `yomiwake proof` that you have corrected; may be repeated"
    parser.add_argument("-c", "--corrections", action="append", default=[], metavar="FILE", help=summary)


def read_corrections(args: argparse.Namespace) -> "Corrections":
    from yomiwake.furigana import Corrections  # Only those who use it pay for importing it.

    return Corrections.read(*args.corrections, encoding=args.dictionary_encoding)
