"""Puts a version to the gate, records the decision, and makes it the champion if it passes."""

from collections.abc import Callable, Mapping

from mlflow.entities.model_registry import ModelVersion

from yomiwake.errors import BundleError
from yomiwake.registry.champions import crown, now
from yomiwake.registry.connection import RegistryError, mlflow_errors
from yomiwake.registry.store import CHAMPION, Registry
from yomiwake.runtime.bundle import Bundle, open_bundle
from yomiwake.senses.tagger import KIND as SENSES
from yomiwake.training.release.gate import Decision, Gate, Trial, decide
from yomiwake.training.release.loading import try_out
from yomiwake.training.release.registration import register

Trials = Callable[[Bundle, Bundle | None], Mapping[str, Trial]]
"""Runs a candidate and its rival, if it has one, on the gate's sets."""


@mlflow_errors()
def promote(
    registry: Registry, version: ModelVersion, gate: Gate, trials: Trials, *, ignore_shipped: bool = False
) -> bool:
    """Judge a version afresh against the model in production. Returns whether it ends as the champion.

    Unless there is a champion that loads, the analyser in production is the shipped one.
    """
    champion = registry.aliased(CHAMPION)
    number, old = str(version.version), _number(champion)
    if number == old:
        print(f"Version {number} of '{registry.name}' is already the champion.")
        return True
    candidate = registry.bundle(version)
    reigning = _if_it_loads(registry, champion) if champion else None
    shipped = None if reigning or ignore_shipped or candidate.kind == SENSES else open_bundle()
    is_in_production = shipped is not None and shipped.digest == candidate.digest
    if is_in_production:
        shipped = None
    rival = reigning or shipped

    decision = decide(gate, candidate, trials(candidate, rival), needs_evidence=not is_in_production)
    against = f" against version {old}" if reigning else " against the shipped model" if shipped else ""
    print(f"Version {number} of '{registry.name}'{against}:\n\n{decision.comparison}\n")
    if _number(registry.aliased(CHAMPION)) != old:
        raise RegistryError("the champion changed during the comparison: run yomiwake promote again")
    predecessors = [old] if old else []
    if shipped and not decision.objections:  # A rollback needs a version to return to.
        predecessors.append(register(registry, shipped, experiment=registry.name, metrics={}))
        print(f"The shipped model is kept as version {predecessors[-1]}, for yomiwake rollback.")
    _record(registry, number, gate, decision, against=str(old) if reigning else "shipped" if shipped else "none")
    if decision.objections:
        print("\n  ".join(["Refused:", *decision.objections]))
        return False
    crown(registry, number, predecessors=predecessors)
    print(f"Promoted: version {number} is the champion.")
    return True


def _if_it_loads(registry: Registry, champion: ModelVersion) -> Bundle | None:
    try:
        try_out(bundle := registry.bundle(champion))
    except BundleError as error:
        print(f"The champion, version {champion.version}, does not load, and so is no rival: {error}\n")
        return None
    return bundle


def _record(registry: Registry, number: str, gate: Gate, decision: Decision, *, against: str) -> None:
    record = {
        "decision": "refused" if decision.objections else "promoted",
        "objections": "\n".join(decision.objections) or "none",
        "against": against,
        "comparison": decision.comparison,
        "settings": gate.model_dump_json(),
        "time": now(),
    }
    for key, value in record.items():
        registry.client.set_model_version_tag(registry.name, number, f"gate.{key}", value)


def _number(version: ModelVersion | None) -> str | None:
    return str(version.version) if version else None
