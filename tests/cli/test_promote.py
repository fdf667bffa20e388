"""register, promote and rollback as a team without the repository runs them: in a folder with nothing in it."""

import json
import shutil
from pathlib import Path

import pytest

from yomiwake.cli.main import main
from yomiwake.engines.locate import locate
from yomiwake.runtime.bundle import MANIFEST, open_bundle, seal_bundle
from yomiwake.training.release.learned import record_learned

WORSE = Path(__file__).parents[1] / "stored" / "compact-1"
CHAMPION = "models:/yomiwake@champion"
SENTENCES = [
    f"{{先生|せんせい}}が{place}に{verb}。"
    for place in "山川海町村"
    for verb in ("いる", "いた", "行く", "住む", "帰る")
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command, and gives its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("yomiwake.registry.store.cache_folder", lambda: tmp_path / "cache")
    Path("mine.txt").write_text("\n".join(SENTENCES), encoding="utf-8")

    def command(line):
        return main(line.split()), "".join(capsys.readouterr())

    return command


def twin_of_shipped(taught):
    """Another bundle, which analyses exactly as the shipped one does."""
    shipped = open_bundle()
    folder = shutil.copytree(shipped.folder, Path("twin"))
    record_learned(folder, taught, parent=shipped)
    provenance = {**shipped.provenance, "parent": shipped.digest}
    seal_bundle(folder, kind=shipped.kind, settings=shipped.settings, provenance=provenance)
    manifest = json.loads((folder / MANIFEST).read_bytes()) | {"format_version": shipped.format_version}
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return open_bundle(folder)


def refuses(result, cause):
    status, printed = result
    return status == 1 and cause in printed


def test_a_first_champion_must_match_the_shipped_model_which_a_rollback_restores(run):
    assert run(f"register {WORSE}")[0] == 0
    status, printed = run("promote --set mine.txt")
    assert status == 1
    assert "built-in read_exactly" in printed.partition("Refused")[2]
    assert "analysed differently" in printed

    twin = twin_of_shipped(taught=["先生が山にいる。"])
    Path("scores.json").write_text(run("evaluate mine.txt --model twin --json")[1], encoding="utf-8")
    assert run("register twin --scores scores.json")[0] == 0
    Path("few.txt").write_text("\n".join(SENTENCES[:6] * 10), encoding="utf-8")
    Path("taught.txt").write_text(SENTENCES[0], encoding="utf-8")
    assert refuses(run("promote --set taught.txt"), "was taught every sentence")
    assert refuses(run("promote --set few.txt"), "too little evidence: 5 different")
    assert refuses(run("promote --gain mine.txt"), "no significant gain")
    Path("checkout.yaml").write_text("{corpora: {kwdlc: {}}, gate: {floors: {kwdlc: {reading: 96}}}}")
    assert refuses(run("promote 1 --set mine.txt --params checkout.yaml"), "needs the corpora")
    assert run("promote --set mine.txt --params checkout.yaml")[0] == 0  # An adapted model does without.
    assert locate(CHAMPION).digest == twin.digest
    assert locate("models:/yomiwake@candidate").digest == twin.digest

    assert run("rollback")[0] == 0
    assert locate(CHAMPION).digest == open_bundle().digest
    assert refuses(run("rollback"), "no champion before")

    assert run("register shipped --name other")[0] == run("promote --name other")[0] == 0
    assert locate("models:/other@champion").digest == open_bundle().digest


@pytest.mark.parametrize(
    ("scores", "cause"),
    [
        ({"digest": "0" * 64, "scores": {"reading": 99}}, "holds the scores of the bundle 000000000000"),
        ({"scores": {"reading": 99}}, "evaluate again"),
        ({"digest": open_bundle().digest, "options": {"user_dictionary": ["a.csv"]}}, "not of the bundle alone"),
    ],
)
def test_scores_that_are_not_the_bundles_register_nothing(run, scores, cause):
    Path("scores.json").write_text(json.dumps(scores))
    assert refuses(run("register shipped --scores scores.json"), cause)
    assert not Path("mlflow.db").exists()
