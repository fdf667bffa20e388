"""Moves the alias ``champion``, and keeps the line of former champions that a rollback walks back."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from yomiwake.errors import BundleError
from yomiwake.registry.connection import RegistryError, mlflow_errors
from yomiwake.registry.store import CHAMPION, Registry
from yomiwake.runtime.bundle import Bundle

_FORMER = "former_champions"
"""The registered model's tag that lists version numbers, oldest first."""


class Rollback(NamedTuple):
    """Versions, by their numbers."""

    left: str
    restored: str
    passed_over: list[str]
    """For each version between them that does not load, a sentence that says why."""


@mlflow_errors()
def crown(registry: Registry, number: str, *, predecessors: Sequence[str]) -> None:
    """A rollback returns to the last of ``predecessors`` first."""
    if predecessors:
        _remember(registry, [*_former(registry, predecessors[0]), *predecessors])
    registry.client.set_registered_model_alias(registry.name, CHAMPION, number)


@mlflow_errors()
def rollback(registry: Registry, try_out: Callable[[Bundle], None]) -> Rollback:
    """Restore the latest former champion that was not deleted, and for which ``try_out`` raises no ``BundleError``."""
    number = str(registry.version(CHAMPION).version)
    former, passed_over = _former(registry, number), []
    while former:
        if not (previous := registry.numbered(former.pop())):
            continue
        try:
            try_out(registry.bundle(previous))
        except BundleError as error:
            passed_over.append(f"Version {previous.version} does not load: {error}")
            continue
        registry.client.set_registered_model_alias(registry.name, CHAMPION, previous.version)
        _remember(registry, former)
        registry.client.set_model_version_tag(registry.name, number, "gate.rolled_back", now())
        return Rollback(number, str(previous.version), passed_over)
    none = f"'{registry.name}' had no champion before version {number}"
    raise RegistryError("\n".join([f"{none} that loads here.", *passed_over]) if passed_over else none)


def now() -> str:
    """The time as the tags of a version give it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def _former(registry: Registry, champion: str) -> list[str]:
    model = registry.model()
    former: list[str] = model.tags.get(_FORMER, "").split() if model else []
    # The alias and the tag are two writes. A command killed between them leaves the champion itself on top.
    return former[:-1] if former[-1:] == [champion] else former


def _remember(registry: Registry, former: list[str]) -> None:
    registry.client.set_registered_model_tag(registry.name, _FORMER, " ".join(former))
