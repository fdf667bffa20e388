"""The first stage of every pipeline. For each script in a folder, it writes the digests of the code that it runs.

The script's stage depends on that file, and so reruns only when its code does something else.
"""

import argparse
import ast
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from yomiwake.support.sources import PACKAGE, Definition, definition_digests
from yomiwake.training.pipeline.presets import KINDS

_LOAD_RECIPE = Definition(PACKAGE / "training" / "pipeline" / "recipe.py", "load_recipe")


def listings(script: Path) -> dict[str, str]:
    """The text of the script's files, by name.

    A script that calls a recipe also gets a file for each kind, such as ``train-compact``, without the others' code.
    """
    kinds = KINDS if _LOAD_RECIPE in definition_digests([Definition(script)]) else ()
    by_kind = {f"{script.stem}-{kind}": _listing(script, [kind]) for kind in kinds}
    return {script.stem: _listing(script, kinds)} | by_kind


def _listing(script: Path, kinds: Iterable[str]) -> str:
    """A line for each definition. A recipe is imported by name, and only the steps that the script calls count."""
    attributes = {node.attr for node in ast.walk(ast.parse(script.read_bytes())) if isinstance(node, ast.Attribute)}
    steps = [Definition(PACKAGE / "training" / kind / "recipe.py", name) for kind in kinds for name in attributes]
    digests = definition_digests([Definition(script), *steps])
    root = PACKAGE.resolve().parents[1]
    lines = (f"{os.path.relpath(path, root)} {name} {digest[:16]}\n" for (path, name), digest in digests.items())
    return "".join(sorted(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", type=Path, help="the folder of the stages' scripts")
    parser.add_argument("out", type=Path, help="the folder to write to")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for script in sorted(args.scripts.resolve().glob("*.py")):
        try:
            for name, listing in listings(script).items():
                (args.out / name).write_text(listing, encoding="utf-8")
        except SyntaxError as error:
            sys.exit(f"the code of {script.name} is not valid Python: {error}: {error.text}")


if __name__ == "__main__":
    main()
