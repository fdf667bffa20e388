"""The options of every command that reads a document."""

import argparse

from yomiwake.documents import KINDS

STANDARD_STREAM = "-"


def add_document_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--kind", choices=KINDS, help="of the document (default: what its name and content show)")
    add("--encoding", help="of the document, such as cp932 (default: what HTML declares, or utf-8)")
