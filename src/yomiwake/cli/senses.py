"""``yomiwake senses tag``: add each token's sense to a table."""

import argparse
import io
import sys
from typing import get_args

from yomiwake.runtime.session import Device
from yomiwake.senses.output import write_csv
from yomiwake.senses.tagger import SenseTagger
from yomiwake.senses.wlsp import read_names


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "write a table of tokens to standard output as CSV, with the columns sense and confidence added"
    tag = parser.add_subparsers(metavar="ACTION", required=True).add_parser("tag", help=summary, description=summary)
    tag.add_argument("file", metavar="FILE", help="a CSV, TSV or xlsx table with one token a row")
    tag.add_argument("--model", required=True, metavar="BUNDLE", help="a bundle's folder, or models:/NAME@ALIAS")
    tag.add_argument("--encoding", default="utf-8", help="the encoding of FILE (default: %(default)s)")
    tag.add_argument("--names", metavar="TABLE", help="a WLSP label table, to add the column sense_name")
    tag.add_argument(
        "--names-encoding", default="utf-8", metavar="ENCODING", help="its encoding (default: %(default)s)"
    )
    tag.add_argument("--verbatim", action="store_true", help="put no apostrophe before cells that look like formulas")
    tag.add_argument("--device", choices=get_args(Device), default="auto", help="where to run (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    tagger = SenseTagger(args.model, device=args.device)
    names = read_names(args.names, encoding=args.names_encoding) if args.names else None
    tokens = tagger.layout.read(args.file, encoding=args.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    write_csv(sys.stdout, tokens, tagger.tag_table(tokens), names=names, verbatim=args.verbatim)
    return 0
