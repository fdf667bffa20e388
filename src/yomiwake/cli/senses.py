"""``yomiwake senses tag``: write each word of a document, or each token of a table, with its sense."""

import argparse
import io
import sys
from typing import get_args

from yomiwake.documents import KINDS
from yomiwake.engines.locate import SHIPPED_NAME
from yomiwake.runtime.session import Device
from yomiwake.senses.layout import is_table
from yomiwake.senses.output import write_tokens, write_words
from yomiwake.senses.tagger import SenseTagger
from yomiwake.senses.wlsp import read_names

_TABLE = "table"


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "write a row of CSV to standard output for each word, with its sense and a confidence"
    tag = parser.add_subparsers(metavar="ACTION", required=True).add_parser("tag", help=summary, description=summary)
    add = tag.add_argument
    add(
        "file", metavar="FILE", help="a document (- for standard input), or a CSV, TSV or xlsx table with a token a row"
    )
    add(
        "--model",
        default=SHIPPED_NAME,
        metavar="BUNDLE",
        help="a bundle's folder, or models:/NAME@ALIAS (default: the shipped model, whose labels are lexemes)",
    )
    add("--kind", choices=(*KINDS, _TABLE), help="of FILE (default: what its name and content show)")
    add("--encoding", help="of FILE, such as cp932 (default: what a document declares, or utf-8)")
    add("--names", metavar="TABLE", help="a WLSP label table, to add the column sense_name")
    add("--names-encoding", default="utf-8", metavar="ENCODING", help="its encoding (default: %(default)s)")
    add("--verbatim", action="store_true", help="put no apostrophe before cells that look like formulas")
    add("--device", choices=get_args(Device), default="auto", help="where to run (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    tagger = SenseTagger(args.model, device=args.device)
    names = read_names(args.names, encoding=args.names_encoding) if args.names else None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    encoding = args.encoding or "utf-8"
    if args.kind == _TABLE or (not args.kind and is_table(args.file, tagger.layout, encoding=encoding)):
        tokens = tagger.layout.read(args.file, encoding=encoding)
        write_tokens(sys.stdout, tokens, tagger.tag_table(tokens), names=names, verbatim=args.verbatim)
    else:
        words = tagger.tag_document(args.file, kind=args.kind, encoding=args.encoding)
        write_words(sys.stdout, words, names=names, verbatim=args.verbatim)
    return 0
