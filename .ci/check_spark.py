"""Run examples/spark.py on a local master with two workers, and compare its rows with the command line's answers."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet

from yomiwake.evaluation.everyday import read_cases

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "spark.py"
AWKWARD = ["", " ", 'ﾊﾟﾝは"1,280円"です\t👍🏽', "本を読んだ。猫が寝た。"]
ROUNDING = 0.0015
"""Another batch can move the last digit of a confidence."""


def python(*arguments: str | Path, folder: Path) -> bytes:
    settings = {
        "MLFLOW_TRACKING_URI": f"sqlite:///{folder}/mlflow.db",
        "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MLFLOW_")} | settings
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, env=environment)


texts = [case.text for case in read_cases()] + AWKWARD
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    (folder / "texts.txt").write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    printed = python("-m", "yomiwake", "analyze", "--format", "jsonl", "texts.txt", folder=folder).splitlines()
    python("-m", "yomiwake", "register", "shipped", folder=folder)
    python(EXAMPLE, "models:/yomiwake@candidate", "texts.txt", "analysed", "--master", "local[2]", folder=folder)
    parts = [pyarrow.parquet.read_table(path).to_pylist() for path in sorted(folder.glob("analysed/*.parquet"))]

assert sum(map(bool, parts)) == 2, "each worker should have written a part"
rows = [row for part in parts for row in part]
assert [row["text"] for row in rows] == texts
for row, line in zip(rows, printed, strict=True):
    for word, expected in zip(row["morphemes"], json.loads(line)["morphemes"], strict=True):
        assert abs(word.pop("confidence") - expected.pop("confidence")) < ROUNDING, row["text"]
        assert word == expected, (word, expected)
print(f"Spark gave the command line's answers for {len(rows)} lines.")
