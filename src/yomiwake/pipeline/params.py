"""The settings in params.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from yomiwake.errors import InputError

PARAMS = Path("params.yaml")
KINDS = ("compact", "paper")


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


@dataclass(frozen=True)
class Params:
    path: Path
    values: Mapping[str, Any]

    def __getitem__(self, key: str) -> Any:
        """The value at a dotted key, such as ``tracking.uri``."""
        value: Any = self.values
        for part in key.split("."):
            if not isinstance(value, Mapping) or part not in value:
                raise InputError(f"{self.path} lacks the setting '{key}'")
            value = value[part]
        return value

    def section(self, key: str) -> dict[str, Any]:
        value = self[key]
        if not isinstance(value, dict):
            raise InputError(f"{self.path}: '{key}' should hold named settings, not {value!r}")
        return value

    def preset(self, name: str | None = None) -> Preset:
        """The named preset, or else the one that ``model`` chooses."""
        name, presets, corpora = name or str(self["model"]), self.section("models"), self.section("corpora")
        if name not in presets:
            raise InputError(f"{self.path} has no model '{name}': choose one of {', '.join(presets)}")
        key = f"models.{name}"
        settings = dict(self.section(key))
        kind, trains_on = self[f"{key}.kind"], self[f"{key}.corpora"]
        if kind not in KINDS:
            raise InputError(f"{self.path}: {key}.kind is {kind!r}: choose one of {', '.join(KINDS)}")
        if not isinstance(trains_on, list) or not trains_on or any(str(each) not in corpora for each in trains_on):
            raise InputError(f"{self.path}: {key}.corpora is {trains_on!r}: list some of {', '.join(corpora)}")
        limit = None if settings.pop("evaluate", None) is None else self[f"{key}.evaluate.max_sentences"]
        if limit is not None and (type(limit) is not int or limit < 1):
            raise InputError(f"{self.path}: {key}.evaluate.max_sentences is {limit!r}: give a count above 0, or null")
        return Preset(name, kind, trains_on, limit, settings)


def load_params(path: Path = PARAMS) -> Params:
    """Read YAML 1.2, as DVC does, so that ``5e-4`` is a number."""
    try:
        values = YAML(typ="safe", pure=True).load(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Run in the project's root, or use --params") from error
    except YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(values, dict):
        raise InputError(f"{path} holds no settings")
    return Params(path, values)
