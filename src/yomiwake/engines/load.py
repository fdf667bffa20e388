"""Finds the engine for a bundle. Each is imported only when it is needed."""

from importlib import import_module
from typing import cast

from yomiwake.errors import BundleError, DeviceError, YomiwakeError
from yomiwake.runtime.bundle import MANIFEST, Bundle
from yomiwake.runtime.engine import MAX_BEAM, Engine
from yomiwake.runtime.session import Device
from yomiwake.text.pieces import Piece

_ENGINES = {"compact": "yomiwake.engines.compact.engine", "paper": "yomiwake.engines.paper.engine"}
_TRIAL = Piece("猫")


def load_engine(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> Engine:
    """Checksums do not cover the settings, nor show that a model runs here, so it must decode a word first."""
    if bundle.kind not in _ENGINES:
        raise BundleError(f"{bundle.folder} holds a '{bundle.kind}' model, which does not analyse text")
    beam = bundle.settings.get("beam", 1)
    if type(beam) is not int or not 1 <= beam <= MAX_BEAM:
        raise _damaged(bundle, f"the setting beam is {beam!r}, and should be a whole number from 1 to {MAX_BEAM}")
    module = import_module(_ENGINES[bundle.kind])
    engine: Engine | None = None
    try:
        engine = loaded = module.load(bundle, device=device, threads=threads)
        if type(loaded.max_length) is not int or loaded.max_length < 1:
            raise ValueError(f"max_length is {loaded.max_length!r}")
        loaded.decode([_TRIAL])
    except (YomiwakeError, OSError, ImportError, MemoryError):
        raise
    except Exception as error:  # onnxruntime's errors have no common base.
        if engine is not None and engine.device == "cuda":
            on_cpu = load_engine(bundle, device="cpu", threads=threads)  # This raises if the bundle is at fault.
            if device == "cuda":
                raise DeviceError(f"CUDA was asked for, but the model fails on it: {error}") from error
            return on_cpu
        if isinstance(error, KeyError) and error.args and str(error.args[0]) not in bundle.settings:
            raise _damaged(bundle, f"its settings lack {error}") from error
        raise _damaged(bundle, f"the model does not run with the settings in {MANIFEST} ({error!r})") from error
    return cast(Engine, engine)


def _damaged(bundle: Bundle, cause: str) -> BundleError:
    return BundleError(f"the bundle in {bundle.folder} is damaged: {cause}")
