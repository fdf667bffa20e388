"""ONNX Runtime sessions on a chosen device."""

import ctypes
import os
import sys
import threading
from contextlib import redirect_stdout
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from yomiwake.errors import BundleError, DeviceError

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when onnxruntime is imported.

import onnxruntime

Device = Literal["auto", "cpu", "cuda"]
Session: TypeAlias = onnxruntime.InferenceSession
OrtValue: TypeAlias = onnxruntime.OrtValue

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_STARTING = threading.Lock()
_CUDNN = "cudnn64_9.dll" if sys.platform == "win32" else "libcudnn.so.9"


def may_use_cuda(device: Device) -> bool:
    """Whether CUDA is worth trying. Only a session can tell whether it starts."""
    if device not in get_args(Device):
        raise DeviceError(f"unknown device '{device}': choose auto, cpu or cuda")
    if device == "cpu" or _CUDA in onnxruntime.get_available_providers():
        return device != "cpu"
    if device == "cuda":
        from importlib.metadata import distributions  # Slow to import, and needed only here.

        overwritten = any(distributions(name="onnxruntime-gpu"))
        cause = "onnxruntime has overwritten onnxruntime-gpu" if overwritten else "this onnxruntime is the CPU build"
        raise DeviceError(f"CUDA was asked for, but {cause}: see docs/gpu.md")
    return False


def open_session(path: Path, *, device: Device = "auto", threads: int | None = None, arena: bool = True) -> Session:
    """Load a graph. ``cuda`` either runs on CUDA or raises; ONNX Runtime alone would fall back in silence.

    Without ``arena``, memory on the CPU is freed after each run rather than kept for the next.
    """
    try_cuda = may_use_cuda(device)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # It keeps a plan for every shape seen, and ours differ with each text.
    options.enable_cpu_mem_arena = arena
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = _cuda_session(path, options) if try_cuda else Session(str(path), options, providers=[_CPU])
    except Exception as error:  # onnxruntime's errors have no common base.
        raise BundleError(f"cannot load {path}: {error}") from error
    if device == "cuda" and device_of(session) != "cuda":
        raise DeviceError("CUDA was asked for, but it did not start: onnxruntime-gpu needs a GPU, CUDA 13 and cuDNN 9")
    session.disable_fallback()  # Or a failure on the GPU would move the session to the CPU in mid-run.
    return session


def device_of(session: Session) -> Literal["cpu", "cuda"]:
    return "cuda" if _CUDA in session.get_providers() else "cpu"


def _cuda_session(path: Path, options: onnxruntime.SessionOptions) -> Session:
    # ONNX Runtime prints its troubles with CUDA on standard output, where they would mix with analyses.
    with _STARTING, redirect_stdout(sys.stderr):
        onnxruntime.preload_dlls()  # Finds CUDA and cuDNN where pip puts them.
        if not _has_cudnn():
            return Session(str(path), options, providers=[_CPU])
        # TF32 would round float32 products, and results would differ from the CPU's.
        return Session(str(path), options, providers=[(_CUDA, {"use_tf32": "0"}), _CPU])


def _has_cudnn() -> bool:
    """Without it, ONNX Runtime starts on CUDA all the same, and fails at the first operator that needs it."""
    try:
        ctypes.CDLL(_CUDNN, winmode=0)  # On Windows, this mode searches PATH as ONNX Runtime does.
    except OSError:
        return False
    return True
