"""``yomiwake speak``: say the running text of a document."""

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
from yomiwake.cli.speech_options import add_speech_options, renderer
from yomiwake.documents import open_document
from yomiwake.documents.files import check_target, replace_file
from yomiwake.errors import InputError
from yomiwake.furigana import analyses_of
from yomiwake.furigana.speaking import speak

_FORMATS = ("speech", "prosody", "aquestalk", "kana", "romaji")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default=STANDARD_STREAM, metavar="FILE", help="the document (default, or -: standard input)")
    add("-o", "--output", type=Path, metavar="FILE", help="always in UTF-8 (default: standard output)")
    add("-f", "--format", choices=_FORMATS, default="speech", help="(default: %(default)s)")
    add_corrections_option(parser)
    add_document_options(parser)
    add_speech_options(parser)
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.output:
        check_target(args.output)
        if args.output.resolve() == Path(args.file).resolve():
            raise InputError(f"{args.output} is the document itself, whose text would be lost: name another file")
    render, corrections = renderer(args), read_corrections(args)
    document = open_document(args.file, kind=args.kind, encoding=args.encoding)
    analyses = analyses_of(Analyzer(args.model, **analyzer_settings(args)), document, corrections, spoken=True)
    said = (text.encode() for text in speak(document, analyses, render))
    if args.output:
        replace_file(args.output, b"".join(said))
    else:
        sys.stdout.buffer.writelines(said)
    return 0
