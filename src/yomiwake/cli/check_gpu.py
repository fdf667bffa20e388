"""``yomiwake check-gpu``"""

import argparse
import sys
from contextlib import redirect_stdout


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device",
        choices=("auto", "cpu", "cuda"),
        default="auto",
        help="what to check (default: cuda if torch or ONNX Runtime offers it, and otherwise cpu)",
    )


def run(args: argparse.Namespace) -> int:
    with redirect_stdout(sys.stderr):  # The trainers print their progress, and the report is all that we output.
        from yomiwake.training.machine.check import check_machine

        report = check_machine(args.device)
    print(report.markdown(), end="")
    return 0 if report.passed else 1
