"""``yomiwake evaluate``"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from yomiwake.analyzer import Analyzer
from yomiwake.cli.options import add_analyzer_options, analyzer_settings
from yomiwake.evaluation.assessment import Assessment, assess, changed_sentences, differences
from yomiwake.evaluation.columns import aligned, difference_cells, score_table
from yomiwake.evaluation.files import read_material
from yomiwake.evaluation.marks import MARKS, tally_marks
from yomiwake.evaluation.scores import scores_of
from yomiwake.evaluation.unknown import generated


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="marked, KNP or Juman++ files, or their folders")
    add("--against", metavar="MODEL", help="another model, or 'shipped': list what changed. FILE may be plain text")
    add("--json", action="store_true", help="write the scores and the errors as one JSON object")
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = analyzer_settings(args)
    analyzer = Analyzer(args.model, **settings)
    rival = Analyzer(args.against, **settings) if args.against is not None else None
    material = read_material(args.files, unlabelled=rival is not None)
    new = assess(analyzer, material)
    old = assess(rival, material, label="against") if rival else None
    if args.json:
        options = {"beam": args.beam, "user_dictionary": args.user_dictionary}
        result = {"digest": analyzer.bundle.digest, "options": options, **_figures(new)}
        if rival and old:
            result["against"] = {"digest": rival.bundle.digest, **_comparison(new, old)}
        lines = iter([json.dumps(result, ensure_ascii=False)])
    else:
        lines = _changes_as_text(new, old) if old else _errors_as_text(new)
    sys.stdout.buffer.writelines(f"{line}\n".encode(errors="replace") for line in lines)  # UTF-8 in any locale.
    return 0


def _errors_as_text(result: Assessment) -> Iterator[str]:
    """The scores come last, where a terminal leaves them in view."""
    faulty = [each for each in result.outcomes if each.mistakes]
    for each in faulty:
        yield f"{each.id}: {each.analysis.text}"
        for kind, surface, expected, found in each.mistakes:
            yield f"  {kind:<13}{surface}: expected {expected}, found {found}"
        yield ""
    counts = f"Sentences: {len(result.judged) + len(result.checked):,}, with errors: {len(faulty):,}."
    yield f"{counts} Word-level F1, in percent:" if result.judged else counts
    if result.judged:
        unknown = generated(result.judged)
        rows = {"all words": scores_of(result.judged), f"{unknown['words']:,} generated (precision)": unknown}
        yield score_table(rows)
    if result.checked:
        marks = tally_marks(result.checked)
        yield f"Marks right: {marks.right.sum():,.0f} of {marks.words.sum():,.0f}, {marks.scores()[MARKS]:.2f}%"


def _changes_as_text(new: Assessment, old: Assessment) -> Iterator[str]:
    verdicts = Counter[str]()
    for sentence in changed_sentences(new, old):
        verdicts[sentence.verdict] += 1
        yield f"{sentence.id}: {sentence.verdict}: {sentence.text}"
        for kind, surface, was, now in sentence.edits:
            yield f"  {kind:<13}{surface}: {was} -> {now}"
        yield ""
    counts = f"Sentences: {len(new.outcomes):,}, changed: {verdicts.total():,}"
    if found := differences(new, old):
        yield f"{counts}, better: {verdicts['better']:,}, worse: {verdicts['worse']:,}. In percent:"
        rows = [(score, f"{each.new:.2f}", *difference_cells(each)) for score, each in found.items()]
        yield aligned([("score", "model", "against", "change", "95% interval"), *rows])
    else:
        yield f"{counts}."


def _figures(result: Assessment) -> dict[str, Any]:
    scores = scores_of(result.judged) if result.judged else {}
    return {
        "sentences": len(result.judged) + len(result.checked),
        "scores": scores | (tally_marks(result.checked).scores() if result.checked else {}),
        "generated": generated(result.judged),
        "errors": [
            {"id": each.id, "text": each.analysis.text, **mistake._asdict()}
            for each in result.outcomes
            for mistake in each.mistakes
        ],
    }


def _comparison(new: Assessment, old: Assessment) -> dict[str, Any]:
    return {
        "differences": {score: each._asdict() for score, each in differences(new, old).items()},
        "changes": [
            each._asdict() | {"edits": [edit._asdict() for edit in each.edits]} for each in changed_sentences(new, old)
        ],
    }
