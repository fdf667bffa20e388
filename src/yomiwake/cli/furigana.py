"""``yomiwake furigana``: write a document again with readings added."""

import argparse
import sys
from pathlib import Path

from yomiwake.analyzer import Analyzer
from yomiwake.cli.document_options import (
    STANDARD_STREAM,
    add_corrections_option,
    add_document_options,
    read_corrections,
)
from yomiwake.cli.options import add_analyzer_options, analyzer_settings
from yomiwake.documents import open_document
from yomiwake.documents.files import check_target, replace_file
from yomiwake.documents.kinds import ARCHIVE_KINDS
from yomiwake.documents.notations import STYLES
from yomiwake.errors import InputError
from yomiwake.furigana import Furigana, KnownWords


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default=STANDARD_STREAM, metavar="FILE", help="the document (default, or -: standard input)")
    add("-o", "--output", default=STANDARD_STREAM, metavar="FILE", help="may be the input (default: standard output)")
    add("--style", choices=STYLES, help="of the readings (default: the document's own, and html for plain text)")
    add("--above-grade", type=int, metavar="N", help="leave bare the words taught by school year N: 1 to 6, or 9")
    add("--per-kanji", action="store_true", help="divide each reading among its kanji, where it divides")
    add("--known", metavar="FILE", help="leave bare the words of this list, in any spelling or inflection")
    add_corrections_option(parser)
    add_document_options(parser)
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    to_file = args.output != STANDARD_STREAM
    if to_file:
        check_target(Path(args.output))
    analyzer = Analyzer(args.model, **analyzer_settings(args))
    known = KnownWords.read(args.known, analyzer, encoding=args.dictionary_encoding) if args.known else None
    furigana = Furigana(
        analyzer,
        style=args.style,
        above_grade=args.above_grade,
        per_kanji=args.per_kanji,
        known=known,
        corrections=read_corrections(args),
    )
    document = open_document(args.file, kind=args.kind, encoding=args.encoding, keeps_tags=furigana.keeps_tags)
    if document.kind in ARCHIVE_KINDS and not to_file and sys.stdout.isatty():
        label = ARCHIVE_KINDS[document.kind].label
        raise InputError(f"{document.name}: {label} cannot be shown in a terminal. Name a file to write with -o")
    result = furigana.add_to_document(document)
    if to_file:
        replace_file(Path(args.output), result)
    else:
        sys.stdout.buffer.write(result)
    return 0
