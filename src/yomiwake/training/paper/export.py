"""From a trained model to a bundle's files, and the two checks that they must pass."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from yomiwake.annotation import Sentence
from yomiwake.engines.paper import vocabulary, words
from yomiwake.engines.paper.engine import PaperEngine
from yomiwake.errors import YomiwakeError
from yomiwake.evaluation.scores import score
from yomiwake.runtime.bundle import Bundle, seal_bundle
from yomiwake.text.pieces import Piece
from yomiwake.training.paper.examples import read_sets, read_summary
from yomiwake.training.paper.graphs import write_graphs
from yomiwake.training.paper.model import T5
from yomiwake.training.paper.reference import generate
from yomiwake.training.paper.settings import ExportSettings
from yomiwake.training.pipeline.data import spread

_FIELDS = ("segmentation", "reading", "lemma", "canonical")
_REFERENCE_BATCH = 8
_LEAST_AGREEMENT = 0.98
"""Rounding may settle a near tie differently in one sentence of many. A wrong graph changes nearly all."""


def write_bundle(
    model: T5, examples: Path, folder: Path, precisions: dict[str, str], *, beam: int, max_target_tokens: int = 512
) -> dict[str, Any]:
    """Write the files, and return the manifest's settings."""
    for precision in set(precisions.values()):
        write_graphs(model, folder, precision)
    shutil.copyfile(examples / vocabulary.FILE, folder / vocabulary.FILE)
    sets = read_sets(examples)
    counts = Counter(word for sentence in sets["train"] + sets["pseudo"] for word in sentence)
    commonest_first = [word for word, _ in counts.most_common()]
    (folder / words.FILE).write_text(json.dumps(commonest_first, ensure_ascii=False), encoding="utf-8")
    return {
        "precision": precisions,
        "beam": beam,
        "vocabulary_size": model.config.vocab_size,
        "max_length": read_summary(examples)["max_length"],
        "max_target_tokens": max_target_tokens,
    }


def check_bundle(
    model: T5, examples: Path, settings: ExportSettings, bundle: Bundle, dev: list[Sentence]
) -> dict[str, Any]:
    with _engine_in(model, examples, bundle, "fp32") as full:
        dev = [sentence.narrowed() for sentence in dev if len(sentence.text) <= full.max_length]
        if not dev:
            raise YomiwakeError(f"no dev sentence has {full.max_length} characters or fewer, to check the export on")
        figures: dict[str, Any] = _against_torch(model, full, spread(dev, settings.check_sentences), settings.beam)
        dev = spread(dev, settings.dev_sentences)
        reduced = sorted(set(settings.precisions.values()) - {"fp32"})
        baseline = _f1(full, dev) if reduced else {}
    for precision in reduced:
        with _engine_in(model, examples, bundle, precision) as engine:
            losses = {field: round(baseline[field] - f1, 2) for field, f1 in _f1(engine, dev).items()}
            figures[precision] = {"f1_loss": losses, "sentences": len(dev), "device": engine.device}
        if max(losses.values()) > settings.max_f1_loss:
            raise YomiwakeError(
                f"{precision} costs more than {settings.max_f1_loss} F1 on {len(dev):,} dev sentences ({losses}): "
                "set that device's export.precision to fp32"
            )
    return figures


@contextmanager
def _engine_in(model: T5, examples: Path, bundle: Bundle, precision: str) -> Iterator[PaperEngine]:
    """The model in one precision, from the bundle's own files if it has them."""
    precisions = {"cpu": precision, "cuda": precision}
    with TemporaryDirectory(dir=bundle.folder.parent) as scratch:
        if precision in bundle.settings["precision"].values():
            bundle = replace(bundle, settings={**bundle.settings, "precision": precisions})
        else:
            settings = write_bundle(model, examples, Path(scratch), precisions, beam=bundle.settings["beam"])
            bundle = seal_bundle(Path(scratch), kind="paper", settings=settings)
        yield PaperEngine(bundle, device="cpu" if precision == "int8" else "auto")


def _against_torch(model: T5, engine: PaperEngine, dev: Sequence[Sentence], beam: int) -> dict[str, float]:
    pieces = sorted((Piece(sentence.text) for sentence in dev), key=lambda piece: len(piece.text))
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    expected = []
    for start in range(0, len(pieces), _REFERENCE_BATCH):
        batch = pieces[start : start + _REFERENCE_BATCH]
        texts, constraints = [piece.text for piece in batch], [engine.constraint(piece) for piece in batch]
        expected += generate(model, engine.vocabulary, texts, constraints, beam=beam)
    model.to("cpu")
    same = sum(output.tokens == tokens for output, tokens in zip(engine.generate(pieces), expected, strict=True))
    if same < _LEAST_AGREEMENT * len(pieces):
        raise YomiwakeError(f"the ONNX loop and torch agree on only {same} of {len(pieces)} dev sentences")
    return {"agreement": same / len(pieces), "sentences": len(pieces)}


def _f1(engine: PaperEngine, dev: Sequence[Sentence]) -> dict[str, float]:
    scores = score(dev, engine.decode([Piece(sentence.text) for sentence in dev]))
    return {field: scores[field] for field in _FIELDS}
