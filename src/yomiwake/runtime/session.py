"""ONNX Runtime sessions on a chosen device."""

import os
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from yomiwake.errors import BundleError, DeviceError

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when onnxruntime is imported.

import onnxruntime

Device = Literal["auto", "cpu", "cuda"]
Session: TypeAlias = onnxruntime.InferenceSession
OrtValue: TypeAlias = onnxruntime.OrtValue

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def may_use_cuda(device: Device) -> bool:
    """Whether CUDA is worth trying. Only a session can tell whether it starts."""
    if device not in get_args(Device):
        raise DeviceError(f"unknown device '{device}': choose auto, cpu or cuda")
    if device == "cpu" or _CUDA in onnxruntime.get_available_providers():
        return device != "cpu"
    if device == "cuda":
        overwritten = any(distributions(name="onnxruntime-gpu"))
        cause = "onnxruntime has overwritten onnxruntime-gpu" if overwritten else "this onnxruntime is the CPU build"
        raise DeviceError(f"CUDA was asked for, but {cause}: see docs/gpu.md")
    return False


def open_session(path: Path, *, device: Device = "auto", threads: int | None = None) -> Session:
    """Load a graph. ``cuda`` either runs on CUDA or raises; ONNX Runtime alone would fall back in silence."""
    providers: list[str | tuple[str, dict[str, str]]] = [_CPU]
    if may_use_cuda(device):
        _load_cuda_libraries()
        providers.insert(0, _CUDA)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = Session(str(path), options, providers=providers)
    except Exception as error:  # onnxruntime's errors have no common base.
        raise BundleError(f"cannot load {path}: {error}") from error
    if device == "cuda" and device_of(session) != "cuda":
        raise DeviceError("CUDA was asked for, but it did not start: onnxruntime-gpu needs a GPU, CUDA 13 and cuDNN 9")
    session.disable_fallback()  # Or a failure on the GPU would move the session to the CPU in mid-run.
    return session


def device_of(session: Session) -> Literal["cpu", "cuda"]:
    return "cuda" if _CUDA in session.get_providers() else "cpu"


@cache
def _load_cuda_libraries() -> None:
    """Find CUDA and cuDNN where pip puts them."""
    onnxruntime.preload_dlls()
