"""From a corpus to a running service, for both kinds of model, against a real MLflow server on loopback."""

import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from support import compact, paper
from support.corpora import write_corpus
from support.server import serving

from yomiwake import Analyzer
from yomiwake.cli.main import main
from yomiwake.registry.store import Registry
from yomiwake.support.cache import cache_folder
from yomiwake.training.pipeline.stage import run_stage

STAGES = Path(__file__).parents[1] / "stages"
CHAMPION = "models:/toy@champion"
TEXTS = ["子どもと公園に行く。", "", "本 <b>"]


def call(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"}), timeout=120) as response:
        return response.read()


@contextmanager
def mlflow_command(*arguments, **env):
    """Starts a server, and yields a function that waits for it and returns its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "mlflow", *arguments, "--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    process = subprocess.Popen(command, env=os.environ | env, start_new_session=True)

    def address():
        for _ in range(1500):
            assert process.poll() is None, f"{command} has exited"
            with suppress(OSError):
                call(f"http://127.0.0.1:{port}/health")
                return f"http://127.0.0.1:{port}"
            time.sleep(0.2)
        pytest.fail(f"{command} did not start")

    try:
        yield address
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def run(*names, model="compact"):
    for name in names:
        run_stage(runpy.run_path(str(STAGES / f"{name}.py"))["main"], ["--model", model, "--out", model])


def words(morphemes):
    return [[word[key] for key in ("surface", "reading", "canonical", "pos", "start")] for word in morphemes]


def expected_of(folder):
    return [words(word._asdict() for word in each.morphemes) for each in Analyzer(folder).analyze_many(TEXTS)]


def served_by(server):
    call(f"{server.url}/reload", {})
    results = json.loads(call(f"{server.url}/analyze", {"texts": TEXTS}))["results"]
    return [words(result["morphemes"]) for result in results]


@pytest.fixture
def registry(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shared = {"corpora": ["toy"], "evaluate": {"max_sentences": 9}}
    params = {
        "corpora": {"toy": write_corpus(tmp_path / "toy")},
        "models": {"compact": compact.SETTINGS | shared | {"kind": "compact"}, "paper": paper.TINY | shared},
        "tracking": {"experiment": "toy", "registered_model": "toy"},
        "gate": {"fields": ["reading"], "min_sentences": 5, "max_sentences": 9},
    }
    Path("params.yaml").write_text(json.dumps(params))
    store = ("--backend-store-uri", "sqlite:///server.db", "--artifacts-destination", "artifacts")
    with mlflow_command("server", *store, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false") as address:
        run("convert", "respell")
        for model in ("paper", "compact"):
            run("encode", "train", "export", model=model)
        # A cache of its own for the bundles, which shares the compiled dictionaries.
        Path("cache").mkdir()
        for compiled in set(cache_folder().iterdir()) - {cache_folder() / "bundles"}:
            Path("cache", compiled.name).symlink_to(compiled)
        monkeypatch.setenv("YOMIWAKE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("MLFLOW_TRACKING_URI", address())
        yield Registry(address(), "toy")


def test_register_promote_serve_and_roll_back(registry, tmp_path):
    expected = {model: expected_of(f"{model}/bundle") for model in ("paper", "compact")}
    assert expected["paper"] != expected["compact"]
    run("evaluate", "register", model="paper")
    assert registry.aliased("champion") is None
    assert main(["promote"]) == 1
    assert registry.version("1").tags["gate.against"] == "shipped"
    assert main(["promote", "--ignore-shipped"]) == 0

    with serving("--model", CHAMPION) as server:
        run("evaluate", "register")
        assert served_by(server) == expected["paper"]
        assert main(["promote"]) == 0
        assert served_by(server) == expected["compact"]

        Path("paper/registered.json").unlink()
        run("register", model="paper")
        assert registry.version("candidate").version == "1"
        assert main(["promote"]) == 1
        assert "significant loss" in registry.version("1").tags["gate.objections"]
        assert main(["pull", CHAMPION, "deployed"]) == 0
        assert expected_of("deployed") == expected["compact"]

        assert main(["rollback"]) == 0
        assert served_by(server) == expected["paper"]
        assert main(["pull", CHAMPION, "deployed"]) == 0
        assert expected_of("deployed") == expected["paper"]

    # A second run adds nothing to this store, and fills another.
    experiment = [registry.client.get_experiment_by_name("toy").experiment_id]
    runs = len(registry.client.search_runs(experiment))
    run("register")
    assert (len(registry.client.search_runs(experiment)), registry.version("candidate").version) == (runs, "1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLFLOW_TRACKING_URI", other := f"sqlite:///{tmp_path / 'other.db'}")
        run("register")
    assert Registry(other, "toy").version("candidate").tags["digest"] == registry.version("2").tags["digest"]

    run_id = registry.version("2").run_id
    logged = registry.client.get_run(run_id).data
    assert (logged.params["model"], logged.metrics["test.toy.restored"]) == ("compact", 100)
    assert "data.corpus/toy.parquet" in logged.tags
    assert len(registry.client.get_metric_history(run_id, "dev_loss")) > 1
    report = Path(registry.client.download_artifacts(run_id, "report.html", str(tmp_path)))
    assert "Points gained on version 1" in report.read_text(encoding="utf-8")

    Path("no_torch").mkdir()
    Path("no_torch/sitecustomize.py").write_text("import sys; sys.modules.update(torch=None, transformers=None)")
    serve, env = ("models", "serve", "--env-manager", "local", "-m"), {"PYTHONPATH": str(tmp_path / "no_torch")}
    with (
        mlflow_command(*serve, "models:/toy/1", **env) as first,
        mlflow_command(*serve, "models:/toy/2", **env) as last,
    ):
        for model, address in {"paper": first, "compact": last}.items():
            answer = call(f"{address()}/invocations", {"dataframe_records": [{"text": text} for text in TEXTS]})
            assert [words(row["morphemes"]) for row in json.loads(answer)["predictions"]] == expected[model]
