"""The sections of ``models`` in params.yaml."""

from dataclasses import dataclass
from typing import Any

from yomiwake.errors import InputError
from yomiwake.support.params import Params

KINDS = ("compact", "paper")
PATH_SETTINGS = ("checkpoint", "data.marked", "data.rehearsal", "data.word_vectors.encoder", "deepspeed", "hostfile")
"""The settings of a preset that may name a file or a folder. dvc.yaml depends on each as ``out/preset/<setting>``."""


@dataclass(frozen=True)
class Preset:
    """One section of ``models``."""

    name: str
    kind: str
    corpora: list[str]
    """Those that it trains on."""
    max_sentences: int | None
    """The most sentences to evaluate in each set."""
    settings: dict[str, Any]
    """What export reads: the section without ``evaluate``."""

    @property
    def training(self) -> dict[str, Any]:
        """What encoding and training read. A change under ``export`` or ``evaluate`` retrains nothing."""
        return {key: value for key, value in self.settings.items() if key != "export"}


def read_preset(params: Params, name: str | None = None) -> Preset:
    """The named preset, or else the one that ``model`` chooses."""
    name, presets, corpora = name or str(params["model"]), params.section("models"), params.section("corpora")
    if name not in presets:
        raise InputError(f"{params.path} has no model '{name}': choose one of {', '.join(presets)}")
    key = f"models.{name}"
    settings = dict(params.section(key))
    kind, trains_on = params[f"{key}.kind"], params[f"{key}.corpora"]
    if kind not in KINDS:
        raise InputError(f"{params.path}: {key}.kind is {kind!r}: choose one of {', '.join(KINDS)}")
    if not isinstance(trains_on, list) or not trains_on or any(str(each) not in corpora for each in trains_on):
        raise InputError(f"{params.path}: {key}.corpora is {trains_on!r}: list some of {', '.join(corpora)}")
    limit = None if settings.pop("evaluate", None) is None else params[f"{key}.evaluate.max_sentences"]
    if limit is not None and (type(limit) is not int or limit < 1):
        raise InputError(f"{params.path}: {key}.evaluate.max_sentences is {limit!r}: give a count above 0, or null")
    return Preset(name, kind, trains_on, limit, settings)
