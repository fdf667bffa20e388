"""Walk through docs/adapting.md, in a folder that holds only the example's files."""

import doctest
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from itertools import takewhile
from pathlib import Path

import pytest
from support.server import serving

from yomiwake.cli.main import main

ROOT = Path(__file__).parent.parent
BLOCKS = re.findall(
    r"^```console\n(.*?)^```$", (ROOT / "docs/adapting.md").read_text("utf-8"), re.MULTILINE | re.DOTALL
)
STEPS = [step.split("\n", 1) for block in BLOCKS for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
"""Each command, with the output that the guide shows."""
GUIDES_URL = "http://127.0.0.1:8000"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def walk(steps, capfd):
    """The service is a process of its own on a free port. Other yomiwake commands run here, which saves their start."""
    url = None
    with ExitStack() as stack:
        for command, expected in steps:
            program, *arguments = shlex.split(command.removesuffix("&"))
            if arguments[0] == "serve":
                url = stack.enter_context(serving(*arguments[1:])).url
                continue
            if program == "yomiwake":
                status = main(arguments)
            else:
                status = subprocess.call([program, *(argument.replace(GUIDES_URL, url) for argument in arguments)])
            printed = capfd.readouterr()
            assert status == 0, f"$ {command}\n{printed}"
            assert doctest.OutputChecker().check_output(expected, printed.out, FLAGS), f"$ {command}\n{printed.out}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/mahjong", tmp_path / "work"))
    monkeypatch.setattr("yomiwake.registry.store.cache_folder", lambda: tmp_path / "cache")


def test_the_steps_that_need_no_adapted_model(capfd):
    walk(takewhile(lambda step: "adapted" not in step[0], STEPS), capfd)
    assert len(Path("first.txt").read_text("utf-8").splitlines()) == 40


def test_from_unlabelled_text_to_a_service_with_the_adapted_champion_and_back(capfd, monkeypatch):
    """The training is cut short. It leans further towards everyday readings, so that the gate is no close call."""
    monkeypatch.setattr("yomiwake.training.adapt.tuning._EVERYDAY_WEIGHT", 5.0)
    monkeypatch.setattr("yomiwake.training.adapt.adaptation._STEPS_PER_SENTENCE", 3)
    monkeypatch.setattr("yomiwake.training.adapt.adaptation._FEWEST_STEPS", 1)
    monkeypatch.setattr("yomiwake.training.adapt.practice._PER_SENTENCE", 8)
    walk(STEPS, capfd)
