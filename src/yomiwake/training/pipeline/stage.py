"""Runs a stage script: reads its settings, switches telemetry off and reports failures without a traceback."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from yomiwake.errors import YomiwakeError
from yomiwake.params import PARAMS, Params, load_params
from yomiwake.training.pipeline.presets import Preset, read_preset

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

    @property
    def preset(self) -> Preset:
        return read_preset(self.params, self.model)


def run_stage(main: Callable[[Stage], None], argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--params", type=Path, default=PARAMS, help="the settings (default: %(default)s)")
    parser.add_argument("--data", type=Path, default=DATA, help="the data stages' folder (default: %(default)s)")
    parser.add_argument("--out", type=Path, help="the model stages' folder (default: the same)")
    parser.add_argument("--model", help="a preset to use in place of the one that 'model' names")
    parser.add_argument("--corpus", help="the one corpus to convert (default: all)")
    args = parser.parse_args(argv)
    try:
        main(Stage(load_params(args.params), args.data, args.out or args.data, args.model, args.corpus))
    except (YomiwakeError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
