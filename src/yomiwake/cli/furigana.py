"""``yomiwake furigana``: write a document again with readings added."""

import argparse
import sys
from pathlib import Path

from yomiwake.analyzer import Analyzer
from yomiwake.cli.options import add_analyzer_options, analyzer_settings
from yomiwake.errors import InputError
from yomiwake.furigana.documents import KINDS, Furigana
from yomiwake.furigana.epub import is_zip
from yomiwake.furigana.files import check_target, read_document, replace_file
from yomiwake.furigana.styles import STYLES

_STANDARD_STREAM = "-"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file", nargs="?", default=_STANDARD_STREAM, metavar="FILE", help="the document (default, or -: standard input)"
    )
    add("-o", "--output", default=_STANDARD_STREAM, metavar="FILE", help="may be the input (default: standard output)")
    add("--style", choices=STYLES, help="of the readings (default: the document's own, and html for plain text)")
    add("--above-grade", type=int, metavar="N", help="leave bare the words taught by school year N: 1 to 6, or 9")
    add("--per-kanji", action="store_true", help="divide each reading among its kanji, where it divides")
    add("--kind", choices=KINDS, help="of the document (default: what its name and content show)")
    add("--encoding", help="of the input and the output, such as cp932 (default: what HTML declares, or utf-8)")
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    to_file = args.output != _STANDARD_STREAM
    if to_file:
        check_target(Path(args.output))
    analyzer = Analyzer(args.model, **analyzer_settings(args))
    furigana = Furigana(analyzer, style=args.style, above_grade=args.above_grade, per_kanji=args.per_kanji)
    name, data = _read(args.file)
    if is_zip(data) and not to_file and sys.stdout.isatty():
        raise InputError(f"{name}: an EPUB cannot be shown in a terminal. Name a file to write with -o")
    result = furigana.add_to_bytes(data, name=name, kind=args.kind, encoding=args.encoding)
    if to_file:
        replace_file(Path(args.output), result)
    else:
        sys.stdout.buffer.write(result)
    return 0


def _read(name: str) -> tuple[str, bytes]:
    if name == _STANDARD_STREAM:
        return "standard input", read_document(sys.stdin.buffer, "standard input")
    with Path(name).open("rb") as file:
        return name, read_document(file, name)
