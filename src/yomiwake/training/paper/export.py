"""From a trained model to a bundle's files, and the two checks that they must pass."""

import json
import logging
import shutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from yomiwake.annotation import Sentence
from yomiwake.engines.paper import tagger, vocabulary, words
from yomiwake.engines.paper.engine import PaperEngine
from yomiwake.errors import YomiwakeError
from yomiwake.evaluation.scores import score
from yomiwake.runtime.batching import batches
from yomiwake.runtime.bundle import Bundle, seal_bundle
from yomiwake.text.pieces import Piece
from yomiwake.training.paper.examples import read_sets, read_summary
from yomiwake.training.paper.graphs import write_graphs
from yomiwake.training.paper.model import T5
from yomiwake.training.paper.reference import generate
from yomiwake.training.paper.settings import PRECISIONS, ExportSettings
from yomiwake.training.paper.tagging import learn_tag_weights
from yomiwake.training.pipeline.data import spread

_FIELDS = ("segmentation", "reading", "lemma", "canonical")
_REFERENCE_BATCH = 8
_LEAST_AGREEMENT = 0.98
"""Rounding may settle a near tie differently in one sentence of many. A wrong graph changes nearly all."""


def export_bundle(
    model: T5, examples: Path, settings: ExportSettings, folder: Path, dev: list[Sentence], max_target_tokens: int
) -> dict[str, Any]:
    """``write_bundle`` as the settings ask, but in fp32 where int8 would gain no speed."""
    precisions = settings.precisions
    written = write_bundle(model, examples, folder, precisions, beam=settings.beam, max_target_tokens=max_target_tokens)
    written |= {"beam_margin": settings.beam_margin, "listed_lines": settings.listed_lines}
    written["max_length"] = min(written["max_length"], settings.max_length or written["max_length"])
    if precisions["cpu"] == "int8" and settings.min_int8_speedup:
        bundle = seal_bundle(folder, kind="paper", settings=written)
        pieces = [
            Piece(each.narrowed().text[: written["max_length"]]) for each in spread(dev, settings.check_sentences)
        ]
        speedup = _seconds(model, bundle, "fp32", pieces) / _seconds(model, bundle, "int8", pieces)
        if speedup < settings.min_int8_speedup:
            logging.getLogger(__name__).warning("int8 is %.2f times as fast as fp32 here: exporting fp32", speedup)
            for path in folder.glob("*.int8.*"):
                path.unlink()
            write_graphs(model, folder, "fp32")
            written["precision"] = precisions | {"cpu": "fp32"}
    return written


def write_bundle(
    model: T5, examples: Path, folder: Path, precisions: dict[str, str], *, beam: int, max_target_tokens: int = 512
) -> dict[str, Any]:
    """Write the files, and return the manifest's settings."""
    for precision in set(precisions.values()):
        write_graphs(model, folder, precision)
    shutil.copyfile(examples / vocabulary.FILE, folder / vocabulary.FILE)
    sets = read_sets(examples)
    commonest_first = [word for word, _ in Counter(chain(*sets["train"], *sets["pseudo"])).most_common()]
    lexicon = words.Words(commonest_first, vocabulary.Vocabulary.load(folder / vocabulary.FILE))
    for name, content in ((words.FILE, commonest_first), (tagger.FILE, learn_tag_weights(sets["train"], lexicon))):
        (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return {
        "precision": precisions,
        "beam": beam,
        "vocabulary_size": model.config.vocab_size,
        "max_length": read_summary(examples)["max_length"],
        "max_target_tokens": max_target_tokens,
    }


@contextmanager
def in_precision(model: T5, bundle: Bundle, precision: str) -> Iterator[Bundle]:
    """The bundle of ``model`` with one precision on every device, from its own graphs if it has them."""
    settings = {**bundle.settings, "precision": dict.fromkeys(PRECISIONS, precision)}
    if precision in bundle.settings["precision"].values():
        yield replace(bundle, settings=settings)
        return
    with TemporaryDirectory(dir=bundle.folder.parent) as scratch:
        write_graphs(model, Path(scratch), precision)
        for name in (vocabulary.FILE, words.FILE, tagger.FILE):
            shutil.copyfile(bundle.file(name), Path(scratch, name))
        yield seal_bundle(Path(scratch), kind="paper", settings=settings)


def check_bundle(model: T5, settings: ExportSettings, bundle: Bundle, dev: list[Sentence]) -> dict[str, Any]:
    longest = bundle.settings["max_length"]
    if not (dev := [sentence.narrowed() for sentence in dev if len(sentence.text) <= longest]):
        raise YomiwakeError(f"no dev sentence has {longest} characters or fewer, to check the export on")
    with in_precision(model, bundle, "fp32") as full:
        figures: dict[str, Any] = _against_torch(model, full, spread(dev, settings.check_sentences), settings.beam)
        dev = spread(dev, settings.dev_sentences)
        reduced = sorted(set(settings.precisions.values()) - {"fp32"})
        baseline = _f1(PaperEngine(full), dev) if reduced else {}
    for precision in reduced:
        with in_precision(model, bundle, precision) as rounded:
            engine = PaperEngine(rounded, device="cpu" if precision == "int8" else "auto")
            losses = {field: round(baseline[field] - f1, 2) for field, f1 in _f1(engine, dev).items()}
            figures[precision] = {"f1_loss": losses, "sentences": len(dev), "device": engine.device}
        if max(losses.values()) > settings.max_f1_loss:
            raise YomiwakeError(
                f"{precision} costs more than {settings.max_f1_loss} F1 on {len(dev):,} dev sentences ({losses}): "
                "set that device's export.precision to fp32"
            )
    return figures


def _seconds(model: T5, bundle: Bundle, precision: str, pieces: Sequence[Piece]) -> float:
    """Processor time, which other work on the machine disturbs least."""
    with in_precision(model, bundle, precision) as timed:
        engine = PaperEngine(timed, device="cpu")
        engine.generate(pieces[:1])
        start = time.process_time()
        engine.generate(pieces)
        return time.process_time() - start


def _against_torch(model: T5, bundle: Bundle, dev: Sequence[Sentence], beam: int) -> dict[str, float]:
    engine = PaperEngine(replace(bundle, settings={**bundle.settings, "beam_margin": None}))  # generate has no margin.
    pieces = sorted((Piece(sentence.text) for sentence in dev), key=lambda piece: len(piece.text))
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    expected = []
    for batch in batches(pieces, lambda _: 1, _REFERENCE_BATCH):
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
