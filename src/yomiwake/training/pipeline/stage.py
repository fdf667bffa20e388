"""Runs a stage script: reads its settings, switches telemetry off and reports failures without a traceback."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from yomiwake.errors import YomiwakeError
from yomiwake.support.params import PARAMS, Params, load_params
from yomiwake.training.pipeline.presets import KINDS, Preset, read_preset

DATA = Path("out")
_NO_TELEMETRY = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "GX_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}

for _name, _value in _NO_TELEMETRY.items():
    os.environ.setdefault(_name, _value)


@dataclass(frozen=True)
class Stage:
    params: Params
    data: Path = DATA
    """The folder of the data stages' outputs."""
    out: Path = DATA
    """The folder of one model's outputs. Several models can share one ``data``."""
    model: str | None = None
    corpus: str | None = None
    kind: str | None = None
    """The kind of model that this run of the stage is for, where dvc.yaml has one run for each."""

    @property
    def preset(self) -> Preset:
        return read_preset(self.params, self.model)

    @property
    def is_idle(self) -> bool:
        """Whether this run is for a kind that was not chosen, and so only writes placeholders."""
        return self.kind not in (None, self.preset.kind)

    @property
    def work(self) -> Path:
        """The folder of the examples, checkpoints and weights: the model's own ``out``, or else one for its kind."""
        return self.out / (self.kind or self.preset.kind) if self.out == self.data else self.out


def write_placeholder(path: Path) -> None:
    """Stand in for a file or an output that the chosen preset has no use for. DVC warns of each that is empty."""
    path.write_text("The chosen preset does not use this.\n")


def run_stage(main: Callable[[Stage], None], argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--params", type=Path, default=PARAMS, help="the settings (default: %(default)s)")
    parser.add_argument("--data", type=Path, default=DATA, help="the data stages' folder (default: %(default)s)")
    parser.add_argument("--out", type=Path, help="the model stages' folder (default: the same)")
    parser.add_argument("--model", help="a preset to use in place of the one that 'model' names")
    parser.add_argument("--corpus", help="the one corpus to convert (default: all)")
    parser.add_argument("--kind", choices=KINDS, help="encode or train only if the preset is of this kind")
    args = parser.parse_args(argv)
    try:
        main(Stage(load_params(args.params), args.data, args.out or args.data, args.model, args.corpus, args.kind))
    except (YomiwakeError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
