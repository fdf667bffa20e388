"""``yomiwake review``"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from yomiwake.analyzer import Analyzer
from yomiwake.cli.document_options import add_document_options
from yomiwake.cli.options import add_analyzer_options, analyzer_settings
from yomiwake.documents import open_document
from yomiwake.errors import InputError
from yomiwake.evaluation.review import pick
from yomiwake.formats.marked import format_lines, read_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Each word with kanji is written as {平和|へいわ}. Correct the readings that are wrong, in any editor."
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="documents of any kind (-: standard input)")
    add("-n", "--count", type=int, default=50, metavar="N", help="how many sentences to pick (default: %(default)s)")
    add("-o", "--out", type=Path, metavar="FILE", help="a new file to write (default: standard output)")
    add("--skip", type=Path, action="append", default=[], metavar="FILE", help="marked sentences not to pick again")
    add_document_options(parser)
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.count < 1:
        raise InputError(f"--count must be at least 1, not {args.count}")
    if args.out and args.out.exists():
        raise InputError(f"{args.out} exists, and may hold corrections: name a new file")
    if args.out and not args.out.parent.is_dir():
        raise InputError(f"there is no folder {args.out.parent}")
    seen = [line.text for path in args.skip for line in read_lines(path)]
    lines = (line for name in args.files for line in _lines(name, args))
    picked = pick(Analyzer(args.model, **analyzer_settings(args)), lines, args.count, seen=seen)
    if not picked:
        raise InputError(f"there is no {'further ' if seen else ''}sentence with kanji in {', '.join(args.files)}")
    with args.out.open("xb") if args.out else nullcontext(sys.stdout.buffer) as output:
        output.write(format_lines(picked).encode())
    if args.out:
        print(f"Wrote {len(picked):,} sentences to {args.out}. Correct the readings that are wrong.")
    return 0


def _lines(name: str, args: argparse.Namespace) -> Iterator[str]:
    """The running text. It is cut wherever an editor would show a new line, so that a sentence stays on one."""
    for passage in open_document(name, kind=args.kind, encoding=args.encoding).passages:
        yield from passage.text.splitlines()
