"""A tiny compact model, trained on the toy corpus in a few seconds."""

from pathlib import Path

from support import corpora
from support.lattices import CURRENT

from yomiwake.runtime.bundle import Bundle, seal_bundle
from yomiwake.training.pipeline.inputs import Inputs

SETTINGS = {
    "data": {"marked": None, "numbers": 0, "min_count": 1, "spell_from_dictionary": False},
    "design": {part: names for part, names in CURRENT.to_settings().items() if part != "editions"},
    "network": {
        "embedding": 16,
        "width": 24,
        "dilations": [1, 2],
        "decoder_width": 24,
        "dropout": 0.0,
        "identity_dropout": 0.1,
    },
    "consistency_weight": 0.5,
    "respell": 0.4,
    "epochs": 4,
    "batch_size": 8,
    "optimizer": "muon",
    "learning_rate": 0.02,
    "device": "cpu",
    "export": {"beam": 1},
}
TRAIN, DEV = corpora.sentences(90), corpora.sentences(12, seed=1, split="dev")


def compact_bundle(folder: Path, **overrides) -> Bundle:
    """Leaves ``examples``, ``trained`` and ``bundle`` in the folder. ``max_steps=1`` gives nearly random weights."""
    from yomiwake.training.compact import recipe

    settings = SETTINGS | overrides
    examples, trained, bundle = (folder / name for name in ("examples", "trained", "bundle"))
    recipe.encode(Inputs(TRAIN, dev={"toy": DEV}), settings, examples)
    recipe.train(examples, settings, folder / "checkpoints", trained)
    return seal_bundle(bundle, kind="compact", settings=recipe.export(examples, trained, settings, bundle, DEV))
