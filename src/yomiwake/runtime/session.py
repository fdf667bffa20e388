"""ONNX Runtime sessions on a chosen device."""

import os
from pathlib import Path
from typing import Literal, get_args

from yomiwake.errors import BundleError, DeviceError

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when onnxruntime is imported.

import onnxruntime

Device = Literal["auto", "cpu", "cuda"]
Session = onnxruntime.InferenceSession

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def open_session(path: Path, *, device: Device = "auto", threads: int | None = None) -> Session:
    """Load a graph. ``cuda`` either runs on CUDA or raises; ONNX Runtime alone would fall back in silence."""
    if device not in get_args(Device):
        raise DeviceError(f"unknown device '{device}': choose auto, cpu or cuda")
    try_cuda = device != "cpu" and _CUDA in onnxruntime.get_available_providers()
    if device == "cuda" and not try_cuda:
        raise DeviceError("CUDA was asked for, but this onnxruntime is the CPU build: see docs/gpu.md")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = Session(str(path), options, providers=[_CUDA, _CPU] if try_cuda else [_CPU])
    except Exception as error:  # onnxruntime's errors have no common base.
        raise BundleError(f"cannot load {path}: {error}") from error
    if device == "cuda" and device_of(session) != "cuda":
        raise DeviceError("CUDA was asked for, but it did not start: onnxruntime-gpu needs a GPU, CUDA 13 and cuDNN 9")
    return session


def device_of(session: Session) -> Literal["cpu", "cuda"]:
    return "cuda" if _CUDA in session.get_providers() else "cpu"
