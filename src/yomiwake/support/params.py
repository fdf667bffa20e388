"""The settings in params.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from yomiwake.errors import InputError

PARAMS = Path("params.yaml")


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

    def get(self, key: str) -> Any:
        """The value at a dotted key, or ``None`` if there is none."""
        try:
            return self[key]
        except InputError:
            return None

    def section(self, key: str) -> dict[str, Any]:
        value = self[key]
        if not isinstance(value, dict):
            raise InputError(f"{self.path}: '{key}' should hold named settings, not {value!r}")
        return value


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
