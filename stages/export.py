"""Export the trained model as a bundle."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from yomiwake.errors import InputError
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.training.pipeline.data import held_out, tables_of, text_tables
from yomiwake.training.pipeline.provenance import file_hashes, git_state
from yomiwake.training.pipeline.recipe import load_recipe
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Export to ONNX. No bundle is left unless it agrees with the torch model on dev."""
    preset, target = stage.preset, stage.out / "bundle"
    recipe, model = load_recipe(preset.kind), (stage.work / "examples", stage.work / "trained", preset.settings)
    sets = held_out(stage.data, preset.corpora, "dev", limit=preset.max_sentences, respelled=False)
    if not (dev := [sentence for sentences in sets.values() for sentence in sentences]):
        raise InputError(f"the corpora of {preset.name} have no dev sentences to check the export on")
    shutil.rmtree(target, ignore_errors=True)
    with TemporaryDirectory(dir=stage.out, prefix=".bundle.") as scratch:
        folder = Path(scratch) / "bundle"
        folder.mkdir()
        settings = recipe.export(*model, folder, dev)
        check = recipe.check(*model, seal_bundle(folder, kind=preset.kind, settings=settings), dev)
        provenance = {
            "preset": preset.name,
            "settings": preset.settings,
            "max_sentences": preset.max_sentences,
            "git": git_state(),
            "data": file_hashes([*tables_of(stage.data, preset.corpora), *text_tables(stage.data)], stage.data),
            "check": check,
        }
        seal_bundle(folder, kind=preset.kind, settings=settings, provenance=provenance)
        folder.rename(target)
    print(f"{target}: ONNX against torch on {len(dev):,} dev sentences: {check}")


if __name__ == "__main__":
    run_stage(main)
