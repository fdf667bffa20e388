"""The user's files to evaluate on, told apart by what they hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from yomiwake.annotation import Sentence
from yomiwake.corpus import knp
from yomiwake.errors import InputError
from yomiwake.formats import marked
from yomiwake.formats.marked import MarkedLine
from yomiwake.lexicon.canonical import Dictionary

_KNP_LINE = re.compile(r"^(?:EOS[ \t]*$|# S-ID:)", re.MULTILINE)


@dataclass
class Material:
    annotated: list[Sentence] = field(default_factory=list)
    """From KNP and Juman++ files."""
    lines: list[MarkedLine] = field(default_factory=list)
    """From marked files and from unlabelled text, whose lines have no marks."""

    @property
    def marked(self) -> list[MarkedLine]:
        return [line for line in self.lines if line.marks]


def read_material(paths: Iterable[Path], *, unlabelled: bool = False) -> Material:
    """Each path is a file or a folder. It must hold labels, unless ``unlabelled`` allows plain text."""
    material = Material()
    for path in paths:
        found = _read_folder(path) if path.is_dir() else _read_files(knp.files_in(path))
        if not (found.annotated or found.marked or (unlabelled and found.lines)):
            raise InputError(
                f"{path} holds no annotated sentence. It needs marks such as {{平和|ぴんふ}}, or KNP or Juman++ "
                "lines. Unlabelled text serves only to compare two models, with evaluate --against"
            )
        material.annotated += found.annotated
        material.lines += found.lines
    if material.annotated:
        material.annotated = list(map(Dictionary().with_canonicals, material.annotated))
    return material


def _read_folder(folder: Path) -> Material:
    """Beside labelled files, a text without labels is taken for a note, and left out."""
    files = [file for file in knp.files_in(folder, "**/*") if file.suffix.lower() in (*knp.SUFFIXES, ".txt")]
    labelled = [file for file in files if file.suffix.lower() in knp.SUFFIXES or _holds_labels(file)]
    return _read_files(labelled or files)


def _holds_labels(file: Path) -> bool:
    text = file.read_text(encoding="utf-8-sig", errors="replace")  # A note may be in any encoding.
    return marked.has_mark(text) or _KNP_LINE.search(text) is not None


def _read_files(files: Iterable[Path]) -> Material:
    material = Material()
    for file in files:
        lines = knp.read_lines(file)
        text = "\n".join(lines)
        if file.suffix.lower() in knp.SUFFIXES or _KNP_LINE.search(text):
            material.annotated += knp.read_file(file)
        elif marked.has_mark(text):
            material.lines += marked.read_lines(file)
        else:
            numbered = enumerate(map(str.strip, lines), 1)
            material.lines += [MarkedLine(line, (), f"{file}:{number}") for number, line in numbered if line]
    return material
