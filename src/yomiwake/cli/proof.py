"""``yomiwake proof``: list the words of a document whose readings an editor should check."""

import argparse
import sys
from pathlib import Path

from yomiwake.analyzer import Analyzer
from yomiwake.cli.document_options import add_corrections_option, add_document_options, read_corrections
from yomiwake.cli.options import add_analyzer_options, analyzer_settings
from yomiwake.documents import open_document
from yomiwake.documents.files import check_target, replace_file
from yomiwake.errors import InputError
from yomiwake.furigana import analyses_of
from yomiwake.furigana.proof import ALTERNATIVES, proof_list
from yomiwake.furigana.proof_table import SUFFIXES, proof_table

_NEXT_STEP = "Fill in the column 'correction', and give the table to furigana or speak with --corrections."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _NEXT_STEP
    add = parser.add_argument
    add("file", metavar="FILE", help="the document (-: standard input)")
    add("-o", "--output", type=Path, metavar="FILE", help="a new .xlsx, .csv or .tsv (default: CSV on standard output)")
    add_corrections_option(parser)
    add_document_options(parser)
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.output:
        _check_output(args.output)
    corrections = read_corrections(args)
    document = open_document(args.file, kind=args.kind, encoding=args.encoding)
    analyzer = Analyzer(args.model, **analyzer_settings(args))
    analyses = analyses_of(analyzer, document, corrections, alternatives=ALTERNATIVES)
    entries = proof_list(zip(document.passages, analyses, strict=True))
    entries = [entry for entry in entries if entry.word not in corrections.readings]
    if args.output:
        replace_file(args.output, proof_table(document, entries, args.output.suffix.lower()))
        print(f"Wrote {len(entries):,} words to {args.output}. {_NEXT_STEP}")
    else:
        sys.stdout.buffer.write(proof_table(document, entries, ".csv"))
    return 0


def _check_output(path: Path) -> None:
    check_target(path)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: name a file that ends in {', '.join(SUFFIXES)}")
    if path.exists():
        raise InputError(f"{path} exists, and may hold corrections: name a new file")
