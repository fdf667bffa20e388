"""Finds the engine for a bundle. Each is imported only when it is needed."""

from importlib import import_module

from yomiwake.errors import BundleError
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.engine import Engine
from yomiwake.runtime.session import Device

_ENGINES = {"compact": "yomiwake.engines.compact.engine", "paper": "yomiwake.engines.paper.engine"}


def load_engine(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> Engine:
    if bundle.kind not in _ENGINES:
        raise BundleError(f"{bundle.folder} holds a '{bundle.kind}' model, which does not analyse text")
    engine: Engine = import_module(_ENGINES[bundle.kind]).load(bundle, device=device, threads=threads)
    return engine
