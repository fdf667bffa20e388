"""Moves the alias ``champion``, forward through the gate or back."""

from datetime import UTC, datetime

from mlflow.entities.model_registry import ModelVersion

from yomiwake.analyzer import Analyzer
from yomiwake.evaluation.judge import Results
from yomiwake.evaluation.run import judge_sets
from yomiwake.registry.connection import RegistryError, mlflow_errors
from yomiwake.registry.store import CHAMPION, Registry
from yomiwake.training.pipeline.data import Sets
from yomiwake.training.release.gate import Gate, decide

_FORMER = "former_champions"
"""The registered model's tag that lists version numbers, oldest first."""


@mlflow_errors()
def promote(registry: Registry, version: ModelVersion, gate: Gate, dev: Sets) -> bool:
    """Judge a version and the champion afresh on ``dev``. Returns whether the version ends as the champion."""
    champion = registry.aliased(CHAMPION)
    number, old = str(version.version), _number(champion)
    if number == old:
        print(f"Version {number} of '{registry.name}' is already the champion.")
        return True

    def judged(each: ModelVersion) -> Results:
        return judge_sets(Analyzer(registry.bundle(each)), dev, label=f"version {each.version}")

    results = judged(version), judged(champion) if champion else None
    comparison, objections = decide(gate, registry.bundle(version), *results)
    print(f"Version {number} of '{registry.name}' against " + (f"version {old}" if old else "the floors") + ", on dev:")
    print(f"\n{comparison}\n")
    if _number(registry.aliased(CHAMPION)) != old:
        raise RegistryError("the champion changed during the comparison: run yomiwake promote again")
    record = {
        "decision": "refused" if objections else "promoted",
        "objections": "\n".join(objections) or "none",
        "against": old or "none",
        "comparison": comparison,
        "settings": gate.model_dump_json(),
        "time": _now(),
    }
    for key, value in record.items():
        registry.client.set_model_version_tag(registry.name, number, f"gate.{key}", value)
    if objections:
        print("\n  ".join(["Refused:", *objections]))
        return False
    if old:
        _remember(registry, [*_former(registry, old), old])
    registry.client.set_registered_model_alias(registry.name, CHAMPION, number)
    print(f"Promoted: version {number} is the champion.")
    return True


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
            registry.client.set_model_version_tag(registry.name, number, "gate.rolled_back", _now())
            return number, str(previous.version)
    raise RegistryError(f"'{registry.name}' had no champion before version {number}")


def _former(registry: Registry, champion: str) -> list[str]:
    model = registry.model()
    former: list[str] = model.tags.get(_FORMER, "").split() if model else []
    # The alias and the tag are two writes. A command killed between them leaves the champion itself on top.
    return former[:-1] if former[-1:] == [champion] else former


def _remember(registry: Registry, former: list[str]) -> None:
    registry.client.set_registered_model_tag(registry.name, _FORMER, " ".join(former))


def _number(version: ModelVersion | None) -> str | None:
    return str(version.version) if version else None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
