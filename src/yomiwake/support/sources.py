"""A digest of what a piece of our code does, so that what it made can be told from what other code made.

It covers the syntax trees of the definitions that the code can reach, through the names that it uses and our imports.
Comments, docstrings, layout, the type hints of functions, and definitions that it never names are left out.
"""

import ast
import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parents[1]

WHOLE = "*"
"""In place of a name: everything in a module or a data file."""
_ON_IMPORT = "(on import)"
"""In place of a name: the statements that may act when their module is imported, such as ``TABLE["a"] = 1``."""
_PLAIN_DECORATORS = frozenset({"cache", "lru_cache", "contextmanager", "dataclass"})
"""Any other may put its function in a table, from which it is called without being named."""
_IGNORED_FIELDS = frozenset({"ctx", "kind", "returns", "type_comment"})


class Definition(NamedTuple):
    """A name at the top level of a module."""

    path: Path
    name: str = WHOLE


def source_digest(*modules: Path) -> str:
    """One digest of the modules and all that they reach. It is the same wherever they are installed."""
    digests = definition_digests(map(Definition, modules))
    return hashlib.sha256(" ".join(sorted(digests.values())).encode()).hexdigest()


@cache
def file_stamps() -> str:
    """The size and time of each file of the package, as this process first saw them. They are quick to read."""
    stamps = []
    for folder, folders, files in os.walk(PACKAGE):
        folders[:] = (name for name in folders if name != "__pycache__")
        for name in files:
            status = Path(folder, name).lstat()
            stamps.append(f"{name} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
    return "\n".join(sorted(stamps))


def definition_digests(roots: Iterable[Definition]) -> dict[Definition, str]:
    """The digest of each definition that the roots reach, and of each data file beside a module that one names."""
    read = cache(Path.read_bytes)
    digests: dict[Definition, str] = {}
    waiting, seen = list(roots), set()
    while waiting:
        if (definition := waiting.pop()) in seen:
            continue
        seen.add(definition)
        path, name = definition
        if path.suffix != ".py":
            digests[definition] = hashlib.sha256(read(path)).hexdigest()
            continue
        statements = _statements(read(path))
        waiting += (Definition(path, other) for other in (statements if name == WHOLE else [_ON_IMPORT]))
        if name in statements:
            digests[definition], used = _describe(definition, read(path))
            waiting += used
    return digests


@cache
def _statements(source: bytes) -> dict[str, list[ast.stmt]]:
    """A module's statements, by the name that each defines."""
    statements = defaultdict(list)
    for statement in _top_level(ast.parse(source).body):
        for name in _defined_by(statement) or [_ON_IMPORT]:
            statements[name].append(statement)
    return dict(statements)


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with one for each imported name, so that it does not matter how imports are grouped."""
    for statement in body:
        match statement:
            case ast.ImportFrom(module, names, level):
                yield from (ast.ImportFrom(module, [name], level) for name in names)
            case ast.If(ast.Name("TYPE_CHECKING"), imports, []):
                yield from _top_level(imports)
            case _ if not _is_docstring(statement):
                yield statement


def _defined_by(statement: ast.stmt) -> list[str]:
    """The names that a statement defines, if that is all that it does."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            decorators = {ast.unparse(each).partition("(")[0] for each in statement.decorator_list}
            return [statement.name] if decorators <= _PLAIN_DECORATORS else []
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign([ast.Tuple(targets)]) if all(isinstance(each, ast.Name) for each in targets):
            return [ast.unparse(each) for each in targets]
        case ast.ImportFrom(_, [alias]) | ast.Import([alias]) if "." not in alias.name:
            return [alias.asname or alias.name]
    return []


@cache
def _describe(definition: Definition, source: bytes) -> tuple[str, list[Definition]]:
    """The digest of a definition's own statements, and what they use."""
    path, statements = definition.path, _statements(source)
    nodes: list[ast.AST] = []
    digest = hashlib.sha256(ascii(_tree(statements[definition.name], nodes)).encode()).hexdigest()
    used: list[Definition | None] = []
    for node in nodes:
        if isinstance(node, ast.Name):
            used.append(Definition(path, node.id) if node.id in statements else None)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            used.append(_data_files(path.parent).get(node.value) or _whole_module(node.value))
        elif isinstance(node, ast.Import):
            used += (_whole_module(alias.name, path) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            used += (_imported(node.module or "", alias.name, path) for alias in node.names)
    return digest, list(filter(None, used))


def _tree(value: Any, nodes: list[ast.AST]) -> Any:
    """A syntax tree as nested lists. Each of its nodes is added to ``nodes``.

    Empty fields are left out, since each release of Python adds some.
    """
    if isinstance(value, list):
        return [_tree(each, nodes) for each in value if not _is_docstring(each)]
    if not isinstance(value, ast.AST):
        return value
    nodes.append(value)
    if isinstance(value, ast.arg):
        return value.arg
    tree: list[Any] = [type(value).__name__]
    for field in value._fields:
        if field not in _IGNORED_FIELDS and (child := getattr(value, field, None)) not in (None, []):
            tree += field, _tree(child, nodes)
    return tree


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _imported(module: str, name: str, importer: Path) -> Definition | None:
    # A name such as `Analyzer` is no module, though some file systems would find analyzer.py by it.
    if name.islower() and (submodule := _whole_module(f"{module}.{name}")):
        return submodule
    whole = _whole_module(module, importer)
    return whole and Definition(whole.path, name)


def _whole_module(name: str, importer: Path | None = None) -> Definition | None:
    """Our module of that name, or the one beside a script that imports it."""
    if name.startswith(f"{PACKAGE.name}.") or (importer and name == PACKAGE.name):
        return _module_at(PACKAGE.parent, name)
    return _module_at(importer.parent, name) if importer and PACKAGE not in importer.parents else None


@cache
def _module_at(folder: Path, name: str) -> Definition | None:
    parts = name.split(".")
    if not all(map(str.isidentifier, parts)):
        return None
    path = folder.joinpath(*parts)
    return next((Definition(file) for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


@cache
def _data_files(folder: Path) -> dict[str, Definition]:
    return {path.name: Definition(path) for path in folder.iterdir() if path.suffix != ".py" and path.is_file()}
