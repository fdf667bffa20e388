"""What DVC itself makes of dvc.yaml, in a copy of the project where files stand in for the costly stages' outputs."""

import re
import shutil
import subprocess
from copy import deepcopy
from itertools import count
from pathlib import Path

import pytest
from dvc.repo import Repo
from dvc.utils.hydra import apply_overrides
from support.pipelines import ROOT

from yomiwake.support.params import load_params

OWN_DATA = [
    "models.compact.data.marked=notes",
    "models.compact.data.rehearsal=null",
    "+corpora.mine.path=data/mine",
    "~corpora.fuman",
    "~corpora.wac",
]


def override(*settings):
    """As `dvc exp run -S` does."""
    apply_overrides("params.yaml", list(settings))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with Path(name).open("a", encoding="utf-8") as file:
        file.write(text)


def dvc(arguments):
    return subprocess.run(["dvc", *arguments], check=False).returncode


def stale():
    with Repo() as repo:
        repo.reproduce("code")
        return set(repo.status(targets=["dvc.yaml"])) - {"register"}


def configure():
    with Repo() as repo:
        repo.reproduce("configure")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    for name in ("src", "stages"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("model", "__pycache__"))
    for name in ("dvc.yaml", "params.yaml", ".dvcignore", ".gitignore", ".dvc/config", ".dvc/.gitignore"):
        write(folder / name, (ROOT / name).read_text(encoding="utf-8"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        subprocess.run(["git", "init", "--quiet"], check=True)
        override(*OWN_DATA, "models.compact.corpora=[mine]")
        for name in ("notes/a.txt", "data/mine/a.knp", "out/raw/kwdlc/a.knp"):
            write(name, "a")
        configure()
        with Repo() as repo:
            for output in repo.index.outs:
                if not output.exists:
                    write(output.fs_path, "{}")
            repo.commit("dvc.yaml", force=True)
    return folder


@pytest.fixture
def project(recorded, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(recorded, tmp_path / "project", symlinks=True))


def test_a_marked_line_reruns_encode_alone_and_a_comment_or_code_that_no_stage_runs_nothing(project):
    write("src/yomiwake/text/__pycache__/kana.pyc", "compiled")
    write("src/yomiwake/errors.py", "# A comment.\n")
    for module in ("serving/app", "cli/main", "formats/romaji", "speech/__init__", "furigana/__init__"):
        write(f"src/yomiwake/{module}.py", "print('changed')\n")
    write("notes/b.txt", "{米|こめ}を買う\n")
    assert stale() == {"encode-compact"}


def test_a_change_of_code_reruns_the_stages_that_run_it_and_no_others(project):
    write("src/yomiwake/training/compact/export.py", "print('changed')\n")
    write("src/yomiwake/training/paper/launch.py", "print('changed')\n")
    write("src/yomiwake/corpus/report.html", "changed")
    assert stale() == {"export", "train-paper", "validate"}


def test_the_settings_of_export_retrain_nothing_and_the_others_do(project):
    override("models.compact.export.beam=3", "models.compact.evaluate.max_sentences=5", "models.paper.epochs=1")
    configure()
    assert stale() == {"export", "evaluate"}
    override("models.compact.epochs=1")
    configure()
    assert "train-compact" in stale()


def test_a_stage_runs_the_code_beside_it_though_another_copy_is_installed(project):
    write("src/yomiwake/training/pipeline/presets.py", "PATH_SETTINGS += ('only_in_this_copy',)\n")
    configure()
    assert Path("out/preset/only_in_this_copy").exists()


def test_the_guides_commands_carry_a_run_and_the_users_corpus_to_a_fresh_clone(project, tmp_path, monkeypatch):
    guide = (ROOT / "docs" / "pipeline.md").read_text(encoding="utf-8")
    commands = re.findall(r"dvc (?:add|push|pull) [\w./ ]*data/mine[\w.]*", guide)
    add, push, pull = ([*command.split()[1:], "--quiet"] for command in commands)
    remote = ["remote", "add", "--default", "storage", str(tmp_path / "remote")]
    assert [dvc(command) for command in (remote, add, push)] == [0, 0, 0]
    commit = "-c user.name=test -c user.email=test@localhost commit -qm run"
    for command in ("add --all", commit, "clone -q . ../clone"):
        subprocess.run(["git", *command.split()], check=True)
    monkeypatch.chdir("../clone")
    assert dvc(pull) == 0
    assert Path("data/mine/a.knp").read_text() == "a"
    with Repo() as repo:
        assert repo.status(targets=["evaluate"], with_deps=True) == {}


def test_every_whole_number_of_every_preset_is_overridden_exactly(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected = deepcopy(load_params(Path(shutil.copy(ROOT / "params.yaml", tmp_path))).values)
    numbers = count(90_000)

    def renumbered(settings, prefix):
        for key, value in settings.items():
            if isinstance(value, dict):
                settings[key] = dict(value)  # YAML's anchors would share one.
                yield from renumbered(settings[key], f"{prefix}.{key}")
            elif type(value) is int:
                settings[key] = next(numbers)
                yield f"{prefix}.{key}={settings[key]}"

    override(*renumbered(expected["models"], "models"))
    assert next(numbers) > 90_030
    assert load_params().values == expected
