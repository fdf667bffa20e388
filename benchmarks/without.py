"""Run any yomiwake command without one of the steps that follow the model, to measure what that step is worth.

python benchmarks/without.py read_numbers evaluate held-out.knp
"""

import sys
from unittest.mock import patch

from yomiwake.cli.main import main

STEPS = ("join_split_nouns", "settle", "read_numbers")

if __name__ == "__main__":
    if not sys.argv[2:] or (step := sys.argv.pop(1)) not in STEPS:
        sys.exit(f"usage: without.py {{{','.join(STEPS)}}} COMMAND [ARGUMENT ...]")
    with patch(f"yomiwake.analyzer.{step}", lambda words, *_: words):
        sys.exit(main())
