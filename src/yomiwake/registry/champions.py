"""Moves the alias ``champion``, and keeps the line of former champions that a rollback walks back."""

from datetime import UTC, datetime

from yomiwake.registry.connection import RegistryError, mlflow_errors
from yomiwake.registry.store import CHAMPION, Registry

_FORMER = "former_champions"
"""The registered model's tag that lists version numbers, oldest first."""


@mlflow_errors()
def crown(registry: Registry, number: str, *, predecessor: str | None) -> None:
    if predecessor:
        _remember(registry, [*_former(registry, predecessor), predecessor])
    registry.client.set_registered_model_alias(registry.name, CHAMPION, number)


@mlflow_errors()
def rollback(registry: Registry) -> tuple[str, str]:
    """Restore the champion before this one. Returns the numbers of the version that left and the one restored."""
    number = str(registry.version(CHAMPION).version)
    former = _former(registry, number)
    while former:
        if previous := registry.numbered(former.pop()):  # A deleted version is passed over.
            registry.bundle(previous)  # Never restore a bundle that does not verify.
            registry.client.set_registered_model_alias(registry.name, CHAMPION, previous.version)
            _remember(registry, former)
            registry.client.set_model_version_tag(registry.name, number, "gate.rolled_back", now())
            return number, str(previous.version)
    raise RegistryError(f"'{registry.name}' had no champion before version {number}")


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
