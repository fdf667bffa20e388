"""Single out the chosen model's settings and code."""

from pathlib import Path

from yomiwake.errors import InputError
from yomiwake.params import load_params
from yomiwake.training.pipeline.provenance import file_hashes, write_json
from yomiwake.training.pipeline.stage import Stage, run_stage

KINDS = Path("pipelines/kinds.yaml")


def main(stage: Stage) -> None:
    """Write the settings and the hashes of the files that encode, train and export each depend on.

    dvc.yaml cannot look up a preset's kind. Through these files, work on one kind of model never retrains the other.
    """
    preset, kinds = stage.preset, load_params(KINDS)
    exported = preset.settings | {"preset": preset.name, "max_sentences": preset.max_sentences}
    for name, settings in {"encode": preset.training, "train": preset.training, "export": exported}.items():
        files = {path for pattern in kinds[f"{preset.kind}.{name}"] for path in _matching(pattern)}
        write_json(stage.out / "chosen" / f"{name}.json", {"settings": settings, "files": file_hashes(files, Path())})
    print(f"The model is {preset.name}, of kind {preset.kind}")


def _matching(pattern: str) -> list[Path]:
    if not (files := [path for path in Path().glob(pattern) if path.is_file()]):
        raise InputError(f"{KINDS} lists {pattern}, which matches no file")
    return files


if __name__ == "__main__":
    run_stage(main)
