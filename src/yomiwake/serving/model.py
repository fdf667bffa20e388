"""The model in service, and its replacement by another."""

import logging
from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

from yomiwake import __version__
from yomiwake.analyzer import Analyzer
from yomiwake.engines.locate import SCHEME, locate
from yomiwake.errors import BundleError, YomiwakeError
from yomiwake.runtime.bundle import SHIPPED, Bundle
from yomiwake.serving.schema import ModelInfo

TRIAL = "子どもと3回こうえんに行った。"
_log = logging.getLogger(__name__)


class Loaded(NamedTuple):
    analyzer: Analyzer
    info: ModelInfo


class ServedModel:
    """Follows one bundle path or registry address. A request ends on the model that it began with."""

    def __init__(self, source: str | None, build: Callable[[Bundle], Analyzer]) -> None:
        self._source, self._build = source, build
        self.current = self._load(*_find(self._source))

    def reload(self) -> bool:
        """Switch to what the source holds now, if that differs. Any failure leaves the present model in service."""
        bundle, version = _find(self._source)
        if (bundle.digest, version) == (self.current.info.digest, self.current.info.version):
            return False
        self.current = self._load(bundle, version)
        _log.info("Now serving the model %s", bundle.digest[:12])
        return True

    def _load(self, bundle: Bundle, version: str | None) -> Loaded:
        """Checksums do not show that a model runs, so it must analyse a sentence before it serves."""
        try:
            analyzer = self._build(bundle)
            restored = "".join(word.surface for word in analyzer.analyze(TRIAL).morphemes)
        except (YomiwakeError, OSError):
            raise
        except Exception as error:
            raise BundleError(f"the model in {bundle.folder} does not run: {error!r}") from error
        if restored != TRIAL:
            raise BundleError(f"the model in {bundle.folder} does not restore its input")
        info = ModelInfo(
            source=self._source or "shipped",
            version=version,
            digest=bundle.digest,
            kind=bundle.kind,
            device=analyzer.device,
            provenance=dict(bundle.provenance),
            yomiwake=__version__,
        )
        return Loaded(analyzer, info)


def _find(source: str | None) -> tuple[Bundle, str | None]:
    """The bundle that the source names now, with its version if it is a registered one."""
    if not (source and source.startswith(SCHEME) and find_spec("mlflow")):
        return locate(source or SHIPPED), None
    from yomiwake.registry.store import resolve

    registry, version = resolve(source)
    return registry.bundle(version), str(version.version)
