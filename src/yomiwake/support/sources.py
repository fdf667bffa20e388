"""Which of our files a piece of code is made of, so that what it made can be told from what other code made."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def source_digest(*modules: Path) -> str:
    """A digest of the ``source_files``. It is the same wherever they are installed."""
    contents = sorted(hashlib.sha256(path.read_bytes()).digest() for path in source_files(modules))
    return hashlib.sha256(b"".join(contents)).hexdigest()


def source_files(modules: Iterable[Path]) -> set[Path]:
    """The modules, those of ours that they import at any depth, and the data files beside them that they name."""
    found: set[Path] = set()
    waiting = list(modules)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _used_by(path) if path.suffix == ".py" else ()
    return found


def imported_by(node: ast.AST) -> Iterator[Path]:
    """Our modules that the statements in ``node`` import when they run."""
    if isinstance(node, ast.Import):
        yield from filter(None, (_module(alias.name) for alias in node.names))
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield from filter(None, (_module(f"{node.module}.{each.name}") or _module(node.module) for each in node.names))
    elif not (isinstance(node, ast.expr) or (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test))):
        for child in ast.iter_child_nodes(node):
            yield from imported_by(child)


@cache
def _used_by(module: Path) -> list[Path]:
    source = module.read_bytes()
    data = (path for path in _data_files(module.parent) if f'{path.name}"'.encode() in source)
    return [*imported_by(ast.parse(source)), *data]


@cache
def _data_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.suffix != ".py" and path.is_file()]


@cache
def _module(name: str) -> Path | None:
    top, *parts = name.split(".")
    if top != PACKAGE.name:
        return None
    path = PACKAGE.joinpath(*parts)
    # A name such as `Analyzer` is no module, though some file systems would find analyzer.py by it.
    files = (path / "__init__.py", path.with_suffix(".py")) if name.islower() else ()
    return next(filter(Path.is_file, files), None)
