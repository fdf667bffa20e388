import json
from importlib import import_module

import pytest
import torch
from safetensors.torch import load_file
from transformers import TrainerCallback

from yomiwake.errors import DeviceError, InputError, YomiwakeError
from yomiwake.training.trainer import Options, fingerprint, fit

LINE_WITH = """
import torch

class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))

    def forward(self, x, y):
        error = self.slope * x - y
        return ({}).mean()
"""


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))

    def forward(self, x, y):
        return ((self.slope * x - y) ** 2).mean()


class Killed(Exception):
    pass


class Steps(TrainerCallback):
    def __init__(self, kill_at=None):
        self.seen, self.kill_at = [], kill_at

    def on_step_end(self, args, state, control, **_):
        if state.global_step == self.kill_at:
            raise Killed
        self.seen.append(state.global_step)


def batches(slope):
    """Each item is a whole batch."""
    return [{"x": x, "y": slope * x} for x in torch.linspace(0.5, 1.5, 12).reshape(4, 3)]


def run(folder, *, model=None, dev=None, identity="data", kill_at=None, **options):
    model, steps = model or Line(), Steps(kill_at)
    fit(
        model,
        train=batches(2),
        dev={"same": batches(2)} if dev is None else dev,
        collate=lambda items: items[0],
        options=Options(**{"learning_rate": 0.1, "epochs": 4, "device": "cpu"} | options),
        identity=identity,
        checkpoints=folder / "checkpoints",
        trained=folder / "trained",
        callbacks=[steps],
    )
    assert load_file(folder / "trained/model.safetensors")["slope"] == model.slope
    return model.slope.item(), steps.seen


def kill(folder, step, **options):
    with pytest.raises(Killed):
        run(folder, kill_at=step, **options)


def test_a_killed_run_resumes_and_ends_as_an_unbroken_one(tmp_path):
    kill(tmp_path, 11)
    slope, steps = run(tmp_path)
    assert steps == list(range(9, 17))
    assert slope == run(tmp_path / "unbroken")[0]
    assert (tmp_path / "trained/curves.json").read_text() == (tmp_path / "unbroken/trained/curves.json").read_text()


@pytest.mark.parametrize("change", [{"identity": "other data"}, {"learning_rate": 0.05}, {"seed": 1}])
def test_other_data_or_settings_start_afresh(tmp_path, change):
    kill(tmp_path, 11)
    assert run(tmp_path, **change)[1] == list(range(1, 17))


def test_a_changed_loss_starts_afresh(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for name, loss in {"squared": "error**2", "absolute": "error.abs()"}.items():
        (tmp_path / f"{name}_loss.py").write_text(LINE_WITH.format(loss))
    kill(tmp_path, 11, model=import_module("squared_loss").Line())
    assert run(tmp_path, model=import_module("absolute_loss").Line())[1] == list(range(1, 17))


def test_a_half_written_checkpoint_is_passed_over(tmp_path):
    kill(tmp_path, 11)
    (tmp_path / "checkpoints/checkpoint-12").mkdir()
    (tmp_path / "checkpoints/checkpoint-12/model.safetensors").write_bytes(b"cut off")
    assert run(tmp_path)[1][0] == 9


def test_the_lowest_mean_dev_loss_is_chosen_and_patience_stops_the_run(tmp_path):
    settings = {"dev": {"low": batches(0.5), "high": batches(1.1)}, "epochs": 20, "patience": 2, "schedule": "constant"}
    slope, steps = run(tmp_path, **settings)
    curves = json.loads((tmp_path / "trained/curves.json").read_text())
    assert slope == pytest.approx(0.8, abs=0.1)
    assert steps[-1] == 16
    assert curves[0]["dev_loss"] == pytest.approx((curves[0]["dev_loss_low"] + curves[0]["dev_loss_high"]) / 2)
    assert {path.name for path in (tmp_path / "checkpoints").iterdir()} == {"checkpoint-8", "checkpoint-16"}
    assert run(tmp_path, **settings) == (slope, [])


@pytest.mark.parametrize("optimizer", ["sgd", "adamw_fused"])
def test_the_last_step_counts_between_two_evaluations(tmp_path, optimizer):
    slope, _ = run(tmp_path, optimizer=optimizer, max_steps=7, eval_steps=5, bf16=True)
    assert slope > 0.3
    assert [path.name for path in (tmp_path / "checkpoints").iterdir()] == ["checkpoint-7"]


def test_without_dev_the_last_weights_are_kept(tmp_path):
    assert run(tmp_path, dev={"empty": []})[0] == run(tmp_path / "with")[0]


def test_divergence_is_an_error(tmp_path):
    with pytest.raises(YomiwakeError, match="diverged"):
        run(tmp_path, dev={"broken": batches(float("nan"))})


def test_the_fingerprint_follows_contents_and_not_places(tmp_path):
    for name, text in [("a", "x"), ("b", "x"), ("c", "y")]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "examples").write_text(text)
    a, b, c = (fingerprint({"size": 1}, [tmp_path / name]) for name in "abc")
    assert a == b != c
    assert a != fingerprint({"size": 2}, [tmp_path / "a"])


def test_bad_options_are_named(monkeypatch):
    with pytest.raises(InputError, match="schedule 'steep'"):
        Options(learning_rate=1, schedule="steep")
    with pytest.raises(InputError, match="learning_rate"):
        Options(learning_rate="fast")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(DeviceError):
        _ = Options(learning_rate=1, device="cuda").uses_cuda
