"""Run the examples of the README and the user's guide, each page in its own scratch folder.

``console`` blocks hold ``$ command`` lines with their output, ``pycon`` blocks are doctests, ``python`` blocks are
executed, and a block with ``title="NAME"`` is saved under that name. Other blocks are not run. In expected output,
``...`` matches anything, and neither spacing nor the value of a confidence is compared.
"""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GUIDES = [
    ROOT / "docs" / f"{name}.md"
    for name in (
        "analyzing",
        "documents",
        "formats",
        "furigana",
        "proof",
        "search",
        "speech",
        "user-dictionary",
        "word-ids",
    )
]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Checker(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        want, got = (re.sub(r"\b[01]\.\d+", "P", text) for text in (want, got))
        return super().check_output(want, got, optionflags)


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("README*.md")), *GUIDES], ids=lambda page: page.name)
def test_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, title, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, names)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert doctest.DocTestRunner(Checker(), False, FLAGS).run(examples, clear_globs=False).failed == 0
            names = examples.globs
        elif language == "console":
            for example in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, expected = example.partition("\n")
                output = subprocess.run(["sh", "-c", f"({command}) 2>&1"], stdout=subprocess.PIPE).stdout.decode()
                assert Checker().check_output(expected, output, FLAGS), f"$ {command}\n{output}"
