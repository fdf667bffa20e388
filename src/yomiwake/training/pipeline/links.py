"""Fixed names for the paths that a preset names, since a dvc.yaml cannot look inside the chosen preset."""

import os
from collections.abc import Iterable
from pathlib import Path

from yomiwake.errors import InputError
from yomiwake.support.params import Params
from yomiwake.training.pipeline.stage import write_placeholder

_MAY_BE_ON_THE_HUB = ("checkpoint", "data.word_vectors.encoder", "encoder")


def link_paths(params: Params, preset: str, settings: Iterable[str], folder: Path) -> None:
    """Make ``folder/<setting>`` a symbolic link to the setting's path, or a placeholder if it names none.

    A stage that depends on the link reruns when the files behind it change. ``preset`` and each setting are keys.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for setting in settings:
        link, path = folder / setting, params.get(f"{preset}.{setting}")
        link.unlink(missing_ok=True)
        if path and Path(str(path)).exists():
            link.symlink_to(os.path.relpath(Path(str(path)).resolve(), folder.resolve()))
        elif path and setting not in _MAY_BE_ON_THE_HUB:
            raise InputError(f"{params.path}: {preset}.{setting} names {path}, which does not exist")
        else:
            write_placeholder(link)
