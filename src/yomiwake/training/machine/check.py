"""Trains, exports and runs each kind of model on a device, and compares its answers with the CPU's."""

import platform
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from yomiwake import __version__
from yomiwake.annotation import Sentence
from yomiwake.engines.load import load_engine
from yomiwake.errors import YomiwakeError
from yomiwake.runtime.bundle import Bundle, open_bundle, seal_bundle
from yomiwake.runtime.engine import Engine
from yomiwake.runtime.long_sentences import decode_long
from yomiwake.runtime.session import Device, may_use_cuda, onnxruntime
from yomiwake.text.pieces import Piece
from yomiwake.training.checkpoints import DEV_LOSS
from yomiwake.training.machine.material import labelled_sentences, preset_of
from yomiwake.training.machine.report import Report
from yomiwake.training.options import Options
from yomiwake.training.paper.export import in_precision
from yomiwake.training.paper.model import load_model
from yomiwake.training.pipeline.inputs import Inputs
from yomiwake.training.pipeline.presets import KINDS
from yomiwake.training.pipeline.recipe import load_recipe, read_curves

_TRAIN_SENTENCES, _DEV_SENTENCES = 320, 64
_HIGHEST_LOSS = 0.2
"""The template is easy, and a sound run ends far below this."""
_LEAST_SAME = 0.95
"""The share of sentences. Rounding can tip a near tie, and a broken kernel changes nearly all."""

Answers = list[list[tuple[object, ...]]]


def check_machine(device: Device) -> Report:
    """``auto`` checks CUDA if either library offers it, so that a GPU which only one of them can use is a failure."""
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() or may_use_cuda(device) else "cpu"
    report = Report(_describe_machine(device))
    train, dev = labelled_sentences(_TRAIN_SENTENCES, "train"), labelled_sentences(_DEV_SENTENCES, "dev")
    _compare_devices(report, "shipped", open_bundle(), device, dev)
    for kind in KINDS:
        with TemporaryDirectory() as folder:
            trial = _Trial(kind, device, Path(folder), train, dev)
            if all(report.attempt(kind, step.__name__, device, step) for step in (trial.train, trial.export)):
                bundle = open_bundle(trial.bundle)
                expected = _compare_devices(report, kind, bundle, device, dev)
                if kind == "paper":
                    rounded: list[tuple[str, Device]] = [("fp16", device), ("int8", "cpu")]
                    for precision, place in rounded:
                        step = partial(trial.analyse_in, precision, place, expected)
                        report.attempt(kind, f"analyse in {precision}", place, step)
    return report


class _Trial:
    """One kind of model on its way through the recipe's steps."""

    def __init__(self, kind: str, device: Device, folder: Path, train: list[Sentence], dev: list[Sentence]) -> None:
        self._kind, self._recipe, self._preset = kind, load_recipe(kind), preset_of(kind) | {"device": device}
        self._train, self._dev = train, dev
        self._examples, self._checkpoints, self._trained = (folder / name for name in ("examples", "steps", "trained"))
        self.bundle = folder / "bundle"

    def train(self) -> str:
        options = Options.from_settings(self._preset)
        precision = "bf16" if options.uses_bf16 else "fp32"
        self._recipe.encode(Inputs(self._train, dev={"template": self._dev}), self._preset, self._examples)
        start = time.perf_counter()
        self._recipe.train(self._examples, self._preset, self._checkpoints, self._trained)
        seconds = time.perf_counter() - start
        steps, loss = read_curves(self._trained)[DEV_LOSS][-1]
        details = f"dev loss {loss:.3f} after {steps} updates in {precision}, in {seconds:.0f} s"
        if loss > _HIGHEST_LOSS:
            raise YomiwakeError(f"the model did not learn: {details}")
        return details

    def export(self) -> str:
        self.bundle.mkdir()
        model = self._examples, self._trained, self._preset
        settings = self._recipe.export(*model, self.bundle, self._dev)
        figures = self._recipe.check(*model, seal_bundle(self.bundle, kind=self._kind, settings=settings), self._dev)
        return f"ONNX agrees with torch on {figures['agreement']:.1%}"

    def analyse_in(self, precision: str, device: Device, expected: Answers) -> str:
        with in_precision(load_model(self._trained), open_bundle(self.bundle), precision) as bundle:
            return _analyse(bundle, device, self._dev, expected)


def _compare_devices(report: Report, name: str, bundle: Bundle, device: Device, dev: Sequence[Sentence]) -> Answers:
    """Returns the CPU's answers."""
    expected = _answers(load_engine(bundle, device="cpu"), dev)
    places: list[Device] = ["cpu", "cuda"] if device == "cuda" else ["cpu"]
    for place in places:
        report.attempt(name, "analyse", place, partial(_analyse, bundle, place, dev, expected))
    return expected


def _analyse(bundle: Bundle, device: Device, dev: Sequence[Sentence], expected: Answers) -> str:
    engine = load_engine(bundle, device=device)
    _answers(engine, dev)  # A GPU picks its kernels on the first run of each shape.
    start = time.perf_counter()
    answers = _answers(engine, dev)
    rate = len(dev) / (time.perf_counter() - start)
    same = sum(ours == theirs for ours, theirs in zip(answers, expected, strict=True))
    details = f"{same} of {len(dev)} sentences as on the CPU; {rate:,.0f} sentences a second"
    if same < _LEAST_SAME * len(dev):
        raise YomiwakeError(f"only {details}")
    return details


def _answers(engine: Engine, dev: Sequence[Sentence]) -> Answers:
    analyses = decode_long(engine, [Piece(sentence.text) for sentence in dev], beam=None, alternatives=0)
    return [[word._replace(confidence=1) for word in words] for words in analyses]


def _describe_machine(device: Device) -> str:
    versions = f"yomiwake {__version__}, Python {platform.python_version()}, torch {torch.__version__}"
    lines = [f"{versions}, ONNX Runtime {onnxruntime.__version__}, on {platform.system()} {platform.machine()}."]
    if torch.cuda.is_available():
        lines.append(f"GPU: {torch.cuda.get_device_name()}, CUDA {torch.version.cuda}.")
    if device == "cpu":
        lines.append("Only the CPU was checked.")
    return " ".join(lines)
