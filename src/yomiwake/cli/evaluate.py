"""``yomiwake evaluate``"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from yomiwake.analyzer import Analyzer
from yomiwake.annotation import Sentence
from yomiwake.corpus.knp import files_in, read_file
from yomiwake.errors import InputError
from yomiwake.evaluation.columns import score_table
from yomiwake.evaluation.judge import Judged
from yomiwake.evaluation.mistakes import mistakes_in
from yomiwake.evaluation.run import judge_sets
from yomiwake.evaluation.scores import scores_of
from yomiwake.evaluation.unknown import generated
from yomiwake.lexicon.canonical import Dictionary
from yomiwake.runtime.session import Device


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="KNP or Juman++ files, or their folders")
    parser.add_argument("-m", "--model", help="a bundle's folder or models:/NAME@ALIAS (default: the shipped model)")
    parser.add_argument(
        "-u", "--user-dictionary", action="append", metavar="FILE", help="a CSV or TSV; may be repeated"
    )
    parser.add_argument("--beam", type=int, metavar="N", help="width of the search (default: the model's own)")
    parser.add_argument("--device", choices=get_args(Device), default="auto", help="where the model runs")
    parser.add_argument("--json", action="store_true", help="write the scores and the errors as one JSON object")


def run(args: argparse.Namespace) -> int:
    analyzer = Analyzer(args.model, device=args.device, beam=args.beam, user_dictionary=args.user_dictionary)
    dictionary = Dictionary()
    sentences = [dictionary.with_canonicals(sentence) for path in args.files for sentence in _read(path)]
    [judged] = judge_sets(analyzer, {"": sentences}).values()
    lines = [_as_json(judged)] if args.json else _as_text(judged)
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in lines)  # UTF-8, whatever the locale.
    return 0


def _read(path: Path) -> list[Sentence]:
    if not (sentences := [sentence for file in files_in(path) for sentence in read_file(file)]):
        raise InputError(f"{path} holds no annotated sentence")
    return sentences


def _as_text(judged: Sequence[Judged]) -> Iterator[str]:
    """The scores come last, where a terminal leaves them in view."""
    faulty = [(each.sentence, mistakes) for each in judged if (mistakes := mistakes_in(each))]
    for sentence, mistakes in faulty:
        yield f"{sentence.id}: {sentence.text}"
        for kind, surface, expected, found in mistakes:
            yield f"  {kind:<13}{surface}: expected {expected}, found {found}"
        yield ""
    unknown = generated(judged)
    yield f"Sentences: {len(judged):,}, with errors: {len(faulty):,}. Word-level F1, in percent:"
    yield score_table({"all words": scores_of(judged), f"{unknown['words']:,} generated (precision)": unknown})


def _as_json(judged: Sequence[Judged]) -> str:
    errors = [
        {"id": each.sentence.id, "text": each.sentence.text, **mistake._asdict()}
        for each in judged
        for mistake in mistakes_in(each)
    ]
    result = {"sentences": len(judged), "scores": scores_of(judged), "generated": generated(judged), "errors": errors}
    return json.dumps(result, ensure_ascii=False)
