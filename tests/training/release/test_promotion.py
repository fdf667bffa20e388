"""The registry on SQLite, with a stand-in for the trials: a bundle's settings say how many sentences it misreads."""

import shutil
from pathlib import Path

import pytest
from support.analyses import misreading
from support.corpora import sentences

from yomiwake.engines.locate import locate
from yomiwake.errors import BundleError
from yomiwake.evaluation.scores import tally
from yomiwake.registry.champions import rollback
from yomiwake.registry.connection import RegistryError, tracking_uri, without_password
from yomiwake.registry.store import Registry
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.training.release import pyfunc
from yomiwake.training.release.gate import Gate, Trial
from yomiwake.training.release.promotion import promote
from yomiwake.training.release.tracking import register_candidate, tracked_run

DEV = sentences(60)
GATE = Gate(min_agreement=1, floors={}, fields=["reading"], alpha=0.01)
MISREAD = {"1": 2, "2": 1, "3": 0, "4": 30}
MODEL = """
import mlflow
class Echo(mlflow.pyfunc.PythonModel):
    def predict(self, context, model_input: list[str], params=None):
        return model_input
mlflow.models.set_model(Echo())
"""


def trials(candidate, rival):
    new, old = (each and tally(misreading(DEV, range(each.settings["misread"]))) for each in (candidate, rival))
    return {"toy": Trial(frozenset(each.text for each in DEV), new, old)}


def register(registry, folder, misread, kind="compact"):
    folder.mkdir()
    (folder / "weights").write_text(str(misread))
    made = {"check": {"agreement": 1}}
    bundle = seal_bundle(folder, kind=kind, settings={"misread": misread}, provenance=made)
    (code := folder.parent / "echo.py").write_text(MODEL)
    with tracked_run(registry.uri, "tests", name="run", params={}, metrics={}):
        return register_candidate(registry, bundle, code=code, signature=pyfunc.SIGNATURE)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    registry = Registry(f"sqlite:///{folder}/mlflow.db", "toy")
    assert [register(registry, folder / number, misread) for number, misread in MISREAD.items()] == list(MISREAD)
    return folder


@pytest.fixture
def registry(store, tmp_path, monkeypatch):
    uri = f"sqlite:///{shutil.copy(store / 'mlflow.db', tmp_path)}"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri)
    monkeypatch.setenv("YOMIWAKE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("yomiwake.training.release.promotion.try_out", all_but())
    return Registry(uri, "toy")


def all_but(*numbers):
    """A stand-in for loading a bundle, which fails for these versions."""

    def try_out(bundle):
        if bundle.settings["misread"] in map(MISREAD.get, numbers):
            raise BundleError("it needs something else")

    return try_out


def put(registry, *numbers):
    return [promote(registry, registry.version(number), GATE, trials, ignore_shipped=True) for number in numbers]


def aliases(registry):
    return {alias: str(number) for alias, number in registry.model().aliases.items()}


def test_registering_again_adds_no_version_and_promotes_nothing(registry, tmp_path):
    assert register(registry, tmp_path / "again", MISREAD["2"]) == "2"
    assert aliases(registry) == {"candidate": "2"}
    assert registry.numbered("5") is None


def test_a_sense_tagger_cannot_join_a_line_of_analysers(registry, tmp_path):
    with pytest.raises(RegistryError, match="holds compact models"):
        register(registry, tmp_path / "tagger", 0, kind="senses")
    assert aliases(registry) == {"candidate": "4"}


def test_a_refusal_is_recorded_and_moves_nothing(registry, capsys):
    assert put(registry, "1", "candidate") == [True, False]
    assert aliases(registry) == {"candidate": "4", "champion": "1"}
    tags = registry.version("4").tags
    assert (tags["gate.decision"], tags["gate.against"]) == ("refused", "1")
    assert "significant loss" in tags["gate.objections"]
    assert tags["gate.comparison"] in capsys.readouterr().out


def test_rollback_walks_back_through_the_champions(registry):
    assert all(put(registry, "1", "2", "2", "1", "3"))
    assert [rollback(registry, all_but())[:2] for _ in range(3)] == [("3", "1"), ("1", "2"), ("2", "1")]
    with pytest.raises(RegistryError, match="no champion before version 1"):
        rollback(registry, all_but())
    assert locate("models:/toy@champion").settings == {"misread": 2}


def test_rollback_passes_over_a_deleted_version(registry):
    put(registry, "1", "2", "3")
    registry.client.delete_model_version("toy", "2")
    assert rollback(registry, all_but()) == ("3", "1", [])


def test_rollback_never_lands_on_a_version_that_does_not_load(registry):
    put(registry, "1", "2", "3")
    with pytest.raises(RegistryError, match="before version 3 that loads"):
        rollback(registry, all_but("1", "2"))
    assert aliases(registry)["champion"] == "3"
    assert rollback(registry, all_but("2")) == ("3", "1", ["Version 2 does not load: it needs something else"])


def test_a_champion_that_does_not_load_is_no_rival(registry, monkeypatch):
    assert put(registry, "3", "4") == [True, False]
    monkeypatch.setattr("yomiwake.training.release.promotion.try_out", all_but("3"))
    assert put(registry, "4") == [True]
    assert registry.version("champion").tags["gate.against"] == "none"


def test_an_experiment_leaves_the_candidate(registry, tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_EXP_BASELINE_REV", "abc")
    assert register(registry, tmp_path / "again", MISREAD["2"]) == "2"
    assert aliases(registry) == {"candidate": "4"}


def test_a_damaged_cache_is_fetched_again(registry):
    locate("models:/toy/4").file("weights").write_text("oops")
    assert locate("models:/toy/4").file("weights").read_text() == "30"


def test_another_bundle_than_the_registered_one_is_refused(registry):
    registry.client.set_model_version_tag("toy", "1", "digest", registry.version("2").tags["digest"])
    with pytest.raises(BundleError, match="not the bundle that was registered"):
        locate("models:/toy/1")


@pytest.mark.parametrize(
    ("uri", "message"),
    [
        ("models:/toy@champion", "has no alias champion"),
        ("models:/toy/9", "has no version 9"),
        ("models:/other@champion", "no model 'other' is registered"),
        ("models:/toy", "write models:/NAME@ALIAS"),
    ],
)
def test_a_uri_that_names_nothing_says_why(registry, uri, message):
    with pytest.raises(RegistryError, match=message):
        locate(uri)


def test_looking_for_a_model_creates_no_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    with pytest.raises(RegistryError, match="set MLFLOW_TRACKING_URI"):
        locate("models:/toy@champion")
    Path("params.yaml").write_text("tracking: {uri: 'sqlite:///other.db'}")
    with pytest.raises(RegistryError, match=r"no model 'toy' is registered at .*other\.db"):
        locate("models:/toy@champion")
    assert not list(Path().glob("*.db"))


def test_a_queued_experiment_uses_the_projects_database(tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "sqlite:///mlflow.db")
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    assert tracking_uri() == f"sqlite:///{tmp_path}/mlflow.db"


def test_messages_leave_out_passwords():
    assert without_password("at postgresql://me:p@ss@localhost/runs") == "at postgresql://localhost/runs"
