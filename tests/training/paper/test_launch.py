import json
import subprocess
from pathlib import Path

import pytest
import torch
from support.paper import TINY, BrokenJob, encode_toy_corpus, random_model, write_checkpoint

from yomiwake.errors import YomiwakeError
from yomiwake.training.paper import recipe
from yomiwake.training.paper.launch import launch
from yomiwake.training.paper.model import load_model
from yomiwake.training.paper.worker import Job

CONFIGS = Path(__file__).parents[3] / "pipelines" / "deepspeed"


@pytest.mark.parametrize("stage", [2, 3])
def test_two_deepspeed_ranks_train_resume_and_leave_a_model_that_loads(tmp_path, stage):
    pytest.importorskip("deepspeed")
    write_checkpoint(tmp_path / "checkpoint", "mt5", tied=False)
    preset = {
        "checkpoint": str(tmp_path / "checkpoint"),
        "deepspeed": str(CONFIGS / f"zero{stage}.json"),
        "ranks": 2,
        "total_batch_size": 8,
        "batch_size": 2,
        "max_steps": 4,
        "eval_steps": 2,
        "learning_rate": 0.01,
        "bf16": True,
        "gradient_checkpointing": True,
        "device": "cpu",
    }
    examples = encode_toy_corpus(tmp_path, preset)
    launch(BrokenJob(examples, preset, tmp_path / "checkpoints", tmp_path / "trained"))

    assert (tmp_path / "trained/steps.txt").read_text() == "1 2 killed 3 4 "
    curves = json.loads((tmp_path / "trained/curves.json").read_text())
    assert [row["step"] for row in curves] == [2, 4]
    assert curves[1]["dev_loss"] < curves[0]["dev_loss"]
    model, before = load_model(tmp_path / "trained"), random_model(examples, preset)
    assert not model.config.tie_word_embeddings
    for name, weight in before.state_dict().items():
        assert 0 < (model.state_dict()[name] - weight).abs().max() < 0.1 or "norm" in name, name


def test_a_failing_rank_is_reported(tmp_path, monkeypatch):
    def fail(*_, **__):
        raise torch.multiprocessing.ProcessExitedException("out of memory", 1, 0, 9)

    monkeypatch.setattr("yomiwake.training.paper.launch.spawn", fail)
    with pytest.raises(YomiwakeError, match="rank failed: out of memory"):
        recipe.train(tmp_path, TINY | {"deepspeed": str(CONFIGS / "zero2.json")}, tmp_path, tmp_path)


def test_a_hostfile_hands_the_job_to_deepspeeds_launcher(tmp_path, monkeypatch):
    runner = pytest.importorskip("deepspeed.launcher.runner")
    commands = []
    monkeypatch.setattr(
        subprocess, "run", lambda line, **_: commands.append(line) or subprocess.CompletedProcess([], 0)
    )
    (tmp_path / "hosts").write_text("one slots=4\ntwo slots=4\n")
    preset = TINY | {"deepspeed": str(CONFIGS / "zero3.json"), "hostfile": str(tmp_path / "hosts")}
    job = Job(tmp_path / "examples", preset, tmp_path / "checkpoints", tmp_path / "trained")
    recipe.train(job.examples, preset, job.checkpoints, job.trained)

    arguments = runner.parse_args(commands[0][3:])
    assert (arguments.hostfile, arguments.user_script) == (preset["hostfile"], Job.__module__)
    assert Job.from_json(Path(*arguments.user_args).read_text()) == job
