"""Teach a model several fields, and count the marks that it gets right in each field's other files."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from yomiwake import Analyzer
from yomiwake.engines.locate import SHIPPED_NAME, locate
from yomiwake.evaluation.assessment import assess
from yomiwake.evaluation.files import read_material
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.adapt.adaptation import adapt

_EXAMPLES = Path(__file__).parent.parent / "examples"
_SETS = ("held-out.txt", "ordinary.txt", "cross.txt")


def rows(taught: str, bundle: Bundle, fields: list[Path], *, list_errors: bool = False) -> Iterator[str]:
    analyzer = Analyzer(bundle)
    for field in fields:
        cells, errors = [], []
        for name in _SETS:
            outcomes = assess(analyzer, read_material([field / name])).outcomes
            right, wrong = sum(each.right for each in outcomes), sum(len(each.mistakes) for each in outcomes)
            cells.append(f"{right} of {right + wrong}")
            errors += [f"    {name}: {each.analysis.text}" for each in outcomes if each.mistakes]
        yield f"| {taught} | {field.name} | {' | '.join(cells)} |"
        yield from errors if list_errors else ()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    examples = sorted(path.parent for path in _EXAMPLES.glob("*/cross.txt"))
    parser.add_argument("fields", nargs="*", type=Path, default=examples, help="folders like those of examples/")
    parser.add_argument("--model", default=SHIPPED_NAME, help="the model to start from (default: %(default)s)")
    parser.add_argument("--together", action="store_true", help="teach all in one run, rather than in turn")
    parser.add_argument("--counter-examples", action="store_true", help="teach each field's ordinary.txt too")
    parser.add_argument("--errors", action="store_true", help="list the sentences that an adapted model misreads")
    parser.add_argument("--out", type=Path, help="keep the adapted models in this folder")
    args = parser.parse_args()

    bundle, taught = locate(args.model), []
    names = ["corrections.txt", "ordinary.txt"] if args.counter_examples else ["corrections.txt"]
    print("| Taught | Field | Its words, held out | In everyday sentences | Other fields' words in it |")
    print("| --- " * 5 + "|")
    print(*rows("nothing", bundle, args.fields), sep="\n", flush=True)
    with TemporaryDirectory() as scratch:
        for fields in [args.fields] if args.together else [[each] for each in args.fields]:
            taught += fields
            start, out = time.process_time(), Path(args.out or scratch, fields[-1].name)
            bundle = adapt([field / name for field in fields for name in names], out, model=bundle).bundle
            label = f"+ {', '.join(field.name for field in fields)} ({time.process_time() - start:.0f} s)"
            print(*rows(label, bundle, taught, list_errors=args.errors), sep="\n", flush=True)


if __name__ == "__main__":
    main()
