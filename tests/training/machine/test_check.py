"""The whole check takes too long for a test. .ci/run runs it."""

import pytest

from yomiwake.cli.main import main
from yomiwake.runtime.session import may_use_cuda
from yomiwake.training.machine import check
from yomiwake.training.machine.report import Report


def test_a_failing_step_is_one_row_of_the_table():
    def fail():
        raise RuntimeError("no kernel\nfor a | b")

    report = Report("A machine.")
    assert not report.attempt("paper", "train", "cuda", fail)
    assert report.attempt("paper", "analyse", "cpu", lambda: "fine")
    assert not report.passed
    assert report.markdown().splitlines()[-2:] == [
        r"| paper | train | cuda | FAILED | RuntimeError: no kernel for a \| b |",
        "| paper | analyse | cpu | ok | fine |",
    ]


@pytest.mark.skipif(may_use_cuda("auto") or check.torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_asking_for_a_gpu_that_is_not_there_names_each_cause(capsys, monkeypatch):
    monkeypatch.setattr(check, "_TRAIN_SENTENCES", 2)
    monkeypatch.setattr(check, "_DEV_SENTENCES", 2)
    assert main(["check-gpu", "--device", "cuda"]) == 1
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[4:]]
    assert [(row[2], row[3]) for row in rows] == [("cpu", "ok"), *[("cuda", "FAILED")] * 3]
    assert "CPU build" in rows[1][4]
    assert "torch finds no GPU" in rows[2][4]
