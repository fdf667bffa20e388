import dataclasses
from pathlib import Path

import pytest
from support.engines import LongestMatchEngine

from yomiwake import BundleError, DeviceError
from yomiwake.engines.load import load_engine
from yomiwake.runtime.bundle import open_bundle

STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize("name", ["compact-1", "paper-1"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda settings: {}, "its settings lack"),
        (lambda settings: settings | {"beam": 0}, "beam is 0"),
        (lambda settings: dict.fromkeys(settings) | {"beam": 1}, "is damaged"),
    ],
)
def test_wrong_settings_are_named(name, change, cause):
    bundle = open_bundle(STORED / name)
    with pytest.raises(BundleError, match=cause):
        load_engine(dataclasses.replace(bundle, settings=change(bundle.settings)), device="cpu")


def test_a_model_that_starts_on_cuda_and_fails_there_moves_to_the_cpu_unless_cuda_was_asked_for(monkeypatch):
    class Failing(LongestMatchEngine):
        device = "cuda"

        def decode(self, pieces, **options):
            raise RuntimeError("NOT_IMPLEMENTED: cuDNN is unavailable")

    def load(bundle, device, threads):
        return LongestMatchEngine() if device == "cpu" else Failing()

    monkeypatch.setattr("yomiwake.engines.compact.engine.load", load)
    assert load_engine(open_bundle()).device == "cpu"
    with pytest.raises(DeviceError, match="cuDNN is unavailable"):
        load_engine(open_bundle(), device="cuda")
