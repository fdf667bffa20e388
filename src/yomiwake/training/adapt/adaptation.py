"""``adapt``: from a bundle and a user's corrections to a new bundle."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from yomiwake.analyzer import Analyzer
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.engine import CompactEngine, search_settings
from yomiwake.engines.compact.learned_tables import FILES, LearnedTables
from yomiwake.engines.locate import SHIPPED_NAME, locate
from yomiwake.errors import BundleError, InputError
from yomiwake.evaluation.assessment import Outcome, assess
from yomiwake.evaluation.files import Material, read_material
from yomiwake.formats.marked import MarkedLine
from yomiwake.registry.deploy import deploy
from yomiwake.runtime.bundle import MANIFEST, Bundle, open_bundle, seal_bundle
from yomiwake.training.adapt.field import DIMENSIONS
from yomiwake.training.adapt.labels import read_corrections
from yomiwake.training.adapt.passages import usual_sentences
from yomiwake.training.adapt.teaching import FIELD_DIMENSIONS, teach
from yomiwake.training.compact.export import TorchNetwork, write_model
from yomiwake.training.compact.graphs import round_weights
from yomiwake.training.compact.model import CompactModel
from yomiwake.training.compact.rehearsal import REHEARSAL, read_rehearsal
from yomiwake.training.pipeline.provenance import git_state
from yomiwake.training.release.learned import record_learned

_KIND = "compact"
_STEPS_PER_SENTENCE, _FEWEST_STEPS = 6, 400
_CHECKED_SENTENCES = 1000
"""Of the everyday ones."""

Paths = str | Path | Sequence[str | Path]


class Adaptation(NamedTuple):
    bundle: Bundle
    words: int
    """How many different words were corrected."""
    errors_before: int
    """The parent's, on the corrections."""
    unlearned: list[Outcome]
    """The corrected sentences that the new model still gets wrong, each with its place and its mistakes."""
    everyday_changed: float
    """The share of the words of everyday sentences that are no longer read as the parent reads them."""

    def report(self) -> Iterator[str]:
        for outcome in self.unlearned:
            yield f"{outcome.id}: not learned: {outcome.analysis.text}"
            for kind, surface, expected, found in outcome.mistakes:
                yield f"  {kind:<13}{surface}: expected {expected}, found {found}"
        errors = f"{self.errors_before:,} before, {_errors(self.unlearned):,} after"
        yield f"Words taught: {self.words:,}. Errors in the corrected sentences: {errors}."
        yield f"Everyday words that changed: {self.everyday_changed:.2%}. The model is in {self.bundle.folder}."


def adapt(
    corrections: Paths,
    out: str | Path,
    *,
    model: Bundle | str | Path = SHIPPED_NAME,
    text: Paths = (),
    steps: int | None = None,
    seed: int = 0,
) -> Adaptation:
    """Teach ``model`` the marked, KNP or Juman++ files ``corrections``, and write the result to the folder ``out``.

    ``text`` is unlabelled text of the same field. By default, ``steps`` grows with the corrections.
    """
    parent = model if isinstance(model, Bundle) else locate(model)
    _check_adaptable(parent)
    _check_replaceable(Path(out), parent)
    if (steps is not None and steps < 1) or seed < 0:
        raise InputError("the steps must be at least 1, and the seed at least 0")
    material = read_material(_paths(corrections))
    unlabelled = _unlabelled(material, read_material(_paths(text), unlabelled=True))

    before, tables = Analyzer(parent, device="cpu"), LearnedTables.load(*map(parent.file, FILES))
    lexicon = tables.lexicon(Design.of(parent))
    labelled = Material(material.annotated, material.marked)
    taught_texts = [each.text for each in labelled.annotated] + [each.text for each in labelled.lines]
    errors_before = _errors(assess(before, labelled).outcomes)
    found = read_corrections(labelled, before, lexicon)
    if not found.taught:
        raise InputError("there is nothing to learn: the model agrees with every label. Correct those that are wrong")
    steps = steps or max(_STEPS_PER_SENTENCE * len(found.passages), _FEWEST_STEPS)
    rehearsal = _rehearsal(parent) or _rehearsal(open_bundle())
    adapted, tables = teach(
        before, tables, lexicon, found, unlabelled=unlabelled, rehearsal=rehearsal, steps=steps, seed=seed
    )

    everyday = rehearsal[:: len(rehearsal) // _CHECKED_SENTENCES + 1]
    with TemporaryDirectory() as scratch:
        folder, settings = Path(scratch), _write(adapted, tables, parent, Path(scratch))
        record_learned(folder, taught_texts, parent=parent)
        after = Analyzer(seal_bundle(folder, kind=_KIND, settings=settings), device="cpu")
        network = TorchNetwork(adapted, settings["temperature"])
        in_torch = Analyzer.from_engine(CompactEngine(adapted.design, tables, network, **search_settings(parent)))
        provenance = {
            "preset": "adapt",
            "parent": parent.digest,
            "git": git_state(),
            "settings": {"sentences": len(taught_texts), "unlabelled": len(unlabelled), "steps": steps, "seed": seed},
            "check": {"agreement": _share_read_alike(in_torch, after, taught_texts + everyday)},
        }
        bundle = deploy(seal_bundle(folder, kind=_KIND, settings=settings, provenance=provenance), Path(out))
        unlearned = [outcome for outcome in assess(after, labelled).outcomes if outcome.mistakes]
        changed = 1 - _share_read_alike(before, after, everyday)
    return Adaptation(bundle, len(found.taught), errors_before, unlearned, changed)


def _check_adaptable(parent: Bundle) -> None:
    if parent.kind != _KIND:
        raise BundleError(f"the bundle in {parent.folder} is a {parent.kind} model: only a compact one can be adapted")
    if parent.format_version == 1:
        raise BundleError(
            f"the bundle in {parent.folder} has format version 1, whose weights cannot be trained further: "
            "adapt the shipped model, or train yours again with this version"
        )


def _check_replaceable(out: Path, parent: Bundle) -> None:
    """Only an earlier adaptation may be replaced. It is checked now, so that no work is wasted."""
    if out.resolve() == parent.folder.resolve():
        raise InputError(f"{out} holds the model to be adapted: name a new folder")
    is_taken = out.exists() and (not out.is_dir() or any(out.iterdir()))
    if is_taken and not ((out / MANIFEST).is_file() and "parent" in open_bundle(out).provenance):
        raise InputError(f"{out} exists, and is not an adapted model: name a new folder")


def _rehearsal(bundle: Bundle) -> list[str]:
    """Its everyday sentences. A model that a user trained may have none."""
    return read_rehearsal(bundle.file(REHEARSAL)) if REHEARSAL in bundle.checksums else []


def _paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | Path) else list(map(Path, paths))


def _unlabelled(corrections: Material, text: Material) -> list[str]:
    """The sentences without labels, each once. A corrected one would be counted twice, and so is left out."""
    if text.annotated or text.marked:
        place = text.marked[0].place if text.marked else text.annotated[0].id
        raise InputError(f"{place}: the unlabelled text has labels. Give that file with the corrections")

    def sentences(lines: Iterable[MarkedLine]) -> dict[str, None]:
        return dict.fromkeys(sentence.text for line in lines for sentence in usual_sentences(line))

    corrected = sentences(corrections.marked)
    return [sentence for sentence in sentences(text.lines) if sentence not in corrected]


def _write(model: CompactModel, tables: LearnedTables, parent: Bundle, folder: Path) -> dict[str, Any]:
    """Returns the settings for the manifest."""
    old = parent.settings
    settings = write_model(round_weights(model), tables, folder, temperature=old["temperature"], beam=old["beam"])
    shutil.copyfile(parent.file(REHEARSAL), folder / REHEARSAL)
    return settings | search_settings(parent) | {FIELD_DIMENSIONS: old.get(FIELD_DIMENSIONS, 0) + DIMENSIONS}


def _errors(outcomes: Iterable[Outcome]) -> int:
    return sum(len(outcome.mistakes) for outcome in outcomes)


def _share_read_alike(one: Analyzer, other: Analyzer, texts: list[str]) -> float:
    """Of the first analyser's words, those to which the other gives the same bounds and reading."""
    first, second = (
        {
            (number, word.start, word.end, word.reading)
            for number, analysis in enumerate(analyzer.analyze_many(texts))
            for word in analysis.morphemes
        }
        for analyzer in (one, other)
    )
    return len(first & second) / len(first) if first else 1.0
