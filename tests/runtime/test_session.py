import tomllib
from pathlib import Path

import onnxruntime
import pytest

from yomiwake.errors import BundleError, DeviceError
from yomiwake.runtime import session
from yomiwake.runtime.session import device_of, open_session

ROOT = Path(__file__).parents[2]
CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


class FallenBack:
    """As onnxruntime-gpu behaves without a GPU."""

    def __init__(self, *_, **__):
        print("EP Error: falling back")

    def get_providers(self):
        return [CPU]

    def disable_fallback(self):
        pass


@pytest.fixture
def gpu_build_without_gpu(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA, CPU])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print("Failed to load libcublas"))
    monkeypatch.setattr(session, "Session", FallenBack)


def test_cuda_that_does_not_start_is_an_error(gpu_build_without_gpu):
    with pytest.raises(DeviceError, match="did not start"):
        open_session(Path("model.onnx"), device="cuda")


def test_without_cudnn_cuda_is_not_tried(gpu_build_without_gpu, monkeypatch):
    class Starting(FallenBack):
        def __init__(self, *_, providers):
            self.get_providers = lambda: [CUDA, CPU] if len(providers) > 1 else [CPU]

    monkeypatch.setattr(session, "Session", Starting)
    monkeypatch.setattr(session, "_CUDNN", "no-such-library")
    assert device_of(open_session(Path("model.onnx"))) == "cpu"
    with pytest.raises(DeviceError, match="cuDNN 9"):
        open_session(Path("model.onnx"), device="cuda")
    monkeypatch.setattr(session, "_has_cudnn", lambda: True)
    assert device_of(open_session(Path("model.onnx"))) == "cuda"


def test_auto_falls_back_and_keeps_standard_output_clean(gpu_build_without_gpu, capsys):
    assert device_of(open_session(Path("model.onnx"))) == "cpu"
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("installed", "message"), [([], "is the CPU build"), (["gpu"], "has overwritten")])
def test_the_cpu_build_is_named_as_the_cause(monkeypatch, installed, message):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CPU])
    monkeypatch.setattr("importlib.metadata.distributions", lambda name: installed)
    with pytest.raises(DeviceError, match=message):
        open_session(Path("model.onnx"), device="cuda")


def test_a_file_that_is_no_graph_is_a_bundle_error(tmp_path):
    (tmp_path / "model.onnx").write_text("text")
    with pytest.raises(BundleError, match="cannot load"):
        open_session(tmp_path / "model.onnx", device="cpu")


def test_the_gpu_stand_in_has_the_pinned_version():
    project = tomllib.loads((ROOT / "gpu/pyproject.toml").read_text())["project"]
    version = project["version"].removesuffix("+cuda")
    assert f"onnxruntime=={version}" in (ROOT / "constraints.txt").read_text().split()
    assert project["dependencies"] == [f"onnxruntime-gpu[cuda,cudnn]=={version}"]
