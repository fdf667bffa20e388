"""Run by the Python of an environment that holds only the wheel: it must analyse, and without the training stack."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import yomiwake

TEXT = "子どもとこうえんに行く"

assert Path(yomiwake.__file__).is_relative_to(sys.prefix), yomiwake.__file__
for package in ("torch", "transformers", "dvc", "mlflow", "pandas"):
    assert find_spec(package) is None, f"the plain install brought {package}"

command = [Path(sys.executable).with_name("yomiwake"), "analyze", "--format", "jsonl"]
words = json.loads(subprocess.check_output(command, input=TEXT.encode()))["morphemes"]
assert [word["surface"] for word in words] == ["子ども", "と", "こうえん", "に", "行く"], words
assert not words[2]["canonical"].startswith("こうえん"), words[2]
assert [word.canonical for word in yomiwake.Analyzer().analyze(TEXT).morphemes] == [word["canonical"] for word in words]
print(*(word["canonical"] or word["surface"] for word in words))
