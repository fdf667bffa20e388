"""``adapt``: from a bundle and a user's corrections to a new bundle."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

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
from yomiwake.training.adapt.earlier import FIELD_DIMENSIONS, read_fields, write_fields
from yomiwake.training.adapt.field import DIMENSIONS
from yomiwake.training.adapt.grouping import Field, group_files
from yomiwake.training.adapt.labels import read_corrections
from yomiwake.training.adapt.passages import usual_sentences
from yomiwake.training.adapt.teaching import teach
from yomiwake.training.compact.export import TorchNetwork, write_model
from yomiwake.training.compact.graphs import round_weights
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
    fields: list[list[Path]]
    """The files of each field that was taught."""

    def report(self) -> Iterator[str]:
        for outcome in self.unlearned:
            yield f"{outcome.id}: not learned: {outcome.analysis.text}"
            for kind, surface, expected, found in outcome.mistakes:
                yield f"  {kind:<13}{surface}: expected {expected}, found {found}"
        for number, paths in enumerate(self.fields, 1) if len(self.fields) > 1 else ():
            yield f"Field {number}: {', '.join(map(str, paths))}"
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

    Each file or folder is a field, whose readings stay out of the others. ``text`` is unlabelled text, a file for each
    field. ``steps`` are those of each field, and by default grow with its corrections.
    """
    parent = model if isinstance(model, Bundle) else locate(model)
    _check_adaptable(parent)
    _check_replaceable(Path(out), parent)
    if (steps is not None and steps < 1) or seed < 0:
        raise InputError("the steps must be at least 1, and the seed at least 0")
    paths = _paths(corrections)
    files = [read_material([path]) for path in paths]
    texts = [_unlabelled(files, read_material([path], unlabelled=True)) for path in _paths(text)]
    labelled = Material(
        [each for file in files for each in file.annotated], [each for file in files for each in file.marked]
    )

    before = Analyzer(parent, device="cpu")
    errors_before = _errors(assess(before, labelled).outcomes)
    lexicon = _tables(parent).lexicon(Design.of(parent))
    if not (fields := group_files(read_corrections(files, before, lexicon), texts)):
        raise InputError("there is nothing to learn: the model agrees with every label. Correct those that are wrong")
    rehearsal = _rehearsal(parent) or _rehearsal(open_bundle())
    everyday = rehearsal[:: len(rehearsal) // _CHECKED_SENTENCES + 1]
    taught_texts = [each.text for each in labelled.annotated] + [each.text for each in labelled.lines]

    with TemporaryDirectory() as scratch:
        bundle, all_steps = parent, 0
        for number, field in enumerate(fields):
            sentences = field.corrections.of_the_field() + field.corrections.counter_examples()
            field_steps = steps or max(_STEPS_PER_SENTENCE * len(sentences), _FEWEST_STEPS)
            bundle, in_torch = _teach_field(bundle, field, Path(scratch, str(number)), rehearsal, field_steps, seed)
            all_steps += field_steps
        after = Analyzer(bundle, device="cpu")
        unlearned = [outcome for outcome in assess(after, labelled).outcomes if outcome.mistakes]
        changed = 1 - _share_read_alike(before, after, everyday)
        counts = {"sentences": len(taught_texts), "unlabelled": sum(map(len, texts)), "steps": all_steps}
        provenance = {
            "preset": "adapt",
            "parent": parent.digest,
            "git": git_state(),
            "settings": counts | {"seed": seed},
            "check": {"agreement": _share_read_alike(in_torch, after, taught_texts + everyday)},
        }
        record_learned(bundle.folder, taught_texts, parent=parent)
        bundle = deploy(
            seal_bundle(bundle.folder, kind=_KIND, settings=bundle.settings, provenance=provenance), Path(out)
        )
    words = len({choice for field in fields for choice in field.corrections.taught})
    field_paths = [[paths[number] for number in field.files] for field in fields]
    return Adaptation(bundle, words, errors_before, unlearned, changed, field_paths)


def _teach_field(
    parent: Bundle, field: Field, folder: Path, rehearsal: list[str], steps: int, seed: int
) -> tuple[Bundle, Analyzer]:
    """Returns the bundle that it writes to ``folder``, and the same model in torch to check it against."""
    tables, old = _tables(parent), parent.settings
    earlier = read_fields(parent, tables.vectors.shape[1])
    model, tables = teach(
        Analyzer(parent, device="cpu"),
        tables,
        field.corrections,
        earlier=earlier,
        unlabelled=field.unlabelled,
        rehearsal=rehearsal,
        steps=steps,
        seed=seed,
    )
    settings = write_model(round_weights(model), tables, folder, temperature=old["temperature"], beam=old["beam"])
    settings |= search_settings(parent) | {FIELD_DIMENSIONS: old.get(FIELD_DIMENSIONS, 0) + DIMENSIONS}
    shutil.copyfile(parent.file(REHEARSAL), folder / REHEARSAL)
    write_fields(folder, [*(each.words for each in earlier), field.corrections.taught])
    in_torch = CompactEngine(model.design, tables, TorchNetwork(model, old["temperature"]), **search_settings(parent))
    return seal_bundle(folder, kind=_KIND, settings=settings), Analyzer.from_engine(in_torch)


def _tables(bundle: Bundle) -> LearnedTables:
    return LearnedTables.load(*map(bundle.file, FILES))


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


def _unlabelled(corrections: list[Material], text: Material) -> list[str]:
    """The sentences without labels, each once. A corrected one would be counted twice, and so is left out."""
    if text.annotated or text.marked:
        place = text.marked[0].place if text.marked else text.annotated[0].id
        raise InputError(f"{place}: the unlabelled text has labels. Give that file with the corrections")

    def sentences(lines: Iterable[MarkedLine]) -> dict[str, None]:
        return dict.fromkeys(sentence.text for line in lines for sentence in usual_sentences(line))

    corrected = sentences(line for file in corrections for line in file.marked)
    return [sentence for sentence in sentences(text.lines) if sentence not in corrected]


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
