"""Registers a bundle that comes from outside the pipeline, and ties scores to the bundle that earned them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from yomiwake.errors import InputError
from yomiwake.registry.store import DIGEST, Registry
from yomiwake.runtime.bundle import Bundle
from yomiwake.senses.tagger import KIND as SENSES
from yomiwake.training.release import pyfunc as analyser_pyfunc
from yomiwake.training.release.tracking import add_version, check_kind, tracked_run
from yomiwake.training.senses import pyfunc as tagger_pyfunc


def register(registry: Registry, bundle: Bundle, *, experiment: str, metrics: Mapping[str, Any]) -> str:
    """Log a run with the bundle's provenance, and return the number of its version. No alias moves."""
    check_kind(registry, bundle)
    made = bundle.provenance
    pyfunc = tagger_pyfunc if bundle.kind == SENSES else analyser_pyfunc
    tags = {DIGEST: bundle.digest} | {key: made[key] for key in ("git", "data", "parent") if key in made}
    name, settings = str(made.get("preset", bundle.kind)), made.get("settings", {})
    with tracked_run(registry.uri, experiment, name=name, params=settings, metrics=metrics, tags=tags):
        return add_version(registry, bundle, code=Path(str(pyfunc.__file__)), signature=pyfunc.SIGNATURE)


def read_scores(path: Path, bundle: Bundle) -> dict[str, Any]:
    """A file of scores without its ``digest``, which must be the bundle's."""
    try:
        scores = dict(json.loads(path.read_bytes()))
        digest = str(scores.pop(DIGEST))
    except (ValueError, TypeError, KeyError):
        raise InputError(f"{path} is not a JSON file of scores with their model's digest: evaluate again") from None
    if digest != bundle.digest:
        raise InputError(
            f"{path} holds the scores of the bundle {digest[:12]}, but {bundle.folder} is {bundle.digest[:12]}: "
            "evaluate that one"
        )
    return scores
