"""Exports the all-words models to ONNX, and calibrates them on the dev documents."""

import shutil
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from safetensors.torch import load_file

from yomiwake.errors import YomiwakeError
from yomiwake.runtime.bundle import Bundle, seal_bundle
from yomiwake.runtime.session import open_session
from yomiwake.senses.lattice import Lattices
from yomiwake.senses.lexicon import Lexicon
from yomiwake.senses.model import GRAPH, LEXICON, NAMES, Model, Names
from yomiwake.senses.tagger import DESIGN, KIND
from yomiwake.training.senses.all_words import Run
from yomiwake.training.senses.calibration import fit_weights, on_text, on_tokens
from yomiwake.training.senses.examples import Batch, batches, windows, with_plain_forms
from yomiwake.training.senses.formats import Format
from yomiwake.training.senses.network import INPUTS, Committee
from yomiwake.training.senses.settings import NetworkSettings
from yomiwake.training.trainer import WEIGHTS

_AXES = {
    "characters": {0: "texts", 1: "length"},
    "features": {0: "entries"},
    "measures": {0: "entries"},
    "spans": {0: "span_count"},
    "candidates": {0: "candidate_count"},
    "contexts": {0: "candidate_count"},
}
_OUTPUTS = {"scores": {0: "candidate_count"}, "unknown": _AXES["characters"], "hints": _AXES["characters"]}
_CHECKED_TOKENS = 2000
_TOLERANCE = 0.05


def export(
    tokens: pd.DataFrame, form: Format, settings: NetworkSettings, runs: list[Run], provenance: Mapping[str, Any]
) -> list[Bundle]:
    """Write the bundle of each run.

    A model's confidence must hold on a corpus unlike its own. So it is fitted to the dev documents of its corpora, as
    tagged by the model itself and by those that never saw them. The labels of a corpus that it left out play no part.
    """
    dev = tokens[tokens.split == "dev"]
    checks = [_write_files(run, dev, settings) for run in runs]
    answers = {}
    for run in runs:
        model = Model(*(run.bundle / name for name in (GRAPH, LEXICON, NAMES)), device="cpu")
        for corpus, rows in dev.groupby("corpus"):
            answers[run.left_out, corpus] = {
                "text": on_text(model, rows),
                "tokens": on_tokens(model, rows, with_lemmas=bool(form.layout.word)),
            }
    bundles = []
    for run, check in zip(runs, checks, strict=True):
        usable = [
            found
            for (left_out, corpus), found in answers.items()
            if corpus != run.left_out and left_out in (run.left_out, corpus)
        ]
        calibration = {way: fit_weights([each[way] for each in usable]) for way in ("text", "tokens")}
        needs = {"design": DESIGN, "layout": asdict(form.layout), "calibration": calibration}
        made = {**provenance, "labels": form.labels_are, "left_out": run.left_out, "check": check}
        bundles.append(seal_bundle(run.bundle, kind=KIND, settings=needs, provenance=made))
    return bundles


def _write_files(run: Run, dev: pd.DataFrame, settings: NetworkSettings) -> dict[str, float]:
    """Write all but the manifest, and check ONNX Runtime against torch at full precision."""
    shutil.rmtree(run.bundle, ignore_errors=True)
    run.bundle.mkdir(parents=True)
    for name in (LEXICON, NAMES):
        shutil.copyfile(run.trained / name, run.bundle / name)
    names, weights = Names.load(run.trained / NAMES), load_file(run.trained / WEIGHTS)
    committee = Committee(settings, features=len(names.features), hints=len(names.pos)).eval()
    committee.load_state_dict({name: weights[f"committee.{name}"] for name in committee.state_dict()})
    lattices = Lattices(Lexicon.load(run.trained / LEXICON), names.features)
    examples = [(lattices, each) for each in windows(with_plain_forms(dev[:_CHECKED_TOKENS]), settings.window)]
    sample = list(batches(examples, {}, settings.batch_characters))
    with torch.no_grad():
        expected = [committee(*(batch[name] for name in INPUTS)) for batch in sample]

    _write_graph(committee, sample[0], run.bundle / GRAPH)
    session, difference = open_session(run.bundle / GRAPH, device="cpu"), 0.0
    same_best: list[bool] = []
    for batch, (candidates, unknown, _) in zip(sample, expected, strict=True):
        found = session.run(None, {name: batch[name].numpy() for name in INPUTS})
        gaps = np.concatenate([found[0] - candidates.numpy(), (found[1] - unknown.numpy()).ravel()])
        difference = float(np.maximum(difference, np.abs(gaps).max()))
        of_spans = pd.DataFrame({"onnx": found[0], "torch": candidates.numpy()}).groupby(
            batch["candidates"][:, 0].numpy()
        )
        best = of_spans.idxmax()
        same_best += (best.onnx == best.torch).tolist()
    if not difference <= _TOLERANCE:
        raise YomiwakeError(f"the exported model differs from the trained one by a score of {difference:.3f}")
    return {"agreement": float(np.mean(same_best)), "largest_difference": difference}


def _write_graph(committee: Committee, example: Batch, path: Path) -> None:
    for member in committee.members:
        member.embeddings.half()  # They are most of the file.
    with warnings.catch_warnings():
        # The tracing exporter writes ONNX's own LSTM operator for any length, and warns that it is the older one.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            committee,
            tuple(example[name] for name in INPUTS),
            path,
            input_names=list(INPUTS),
            output_names=list(_OUTPUTS),
            dynamic_axes=_AXES | _OUTPUTS,
            opset_version=18,
            dynamo=False,
        )
