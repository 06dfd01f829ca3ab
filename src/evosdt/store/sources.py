"""The code that a step runs: every evosdt module that it imports, and the libraries that those import."""

import ast
import hashlib
import importlib.metadata
import json
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from evosdt.errors import InputError
from evosdt.home import PACKAGE


class Code(TypedDict):
    source: dict[str, str]  # path within the package: SHA-256
    libraries: dict[str, str]  # distribution: version


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def value_hash(value: Any) -> str:
    """SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _file_of(module: str) -> Path | None:
    stem = PACKAGE.joinpath(*module.split(".")[1:])
    return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()), None)


def _imports(statements: list[Any]) -> Iterator[str]:
    """What the statements may import, at any depth. `from a import b` may be importing the module a.b."""
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            yield from _imports(getattr(node, block, []))


@cache
def _scan(module: str) -> tuple[dict[str, str], list[str]]:
    """A module's file with its hash, and what importing it imports. Read once, so that a plan is consistent."""
    parents = [module.rpartition(".")[0]] if "." in module else []
    path = _file_of(module)
    if path is None:
        return {}, parents
    text = path.read_bytes()
    source = {path.relative_to(PACKAGE).as_posix(): hashlib.sha256(text).hexdigest()}
    return source, [*parents, *_imports(ast.parse(text, path).body)]


@cache
def code_of(*modules: str) -> Code:
    """The source and libraries behind some modules, as this process first found them."""
    source: dict[str, str] = {}
    libraries, seen, waiting = set(), set(), list(modules)
    while waiting:
        module = waiting.pop()
        root = module.partition(".")[0]
        if root == PACKAGE.name and module not in seen:
            seen.add(module)
            file, imported = _scan(module)
            source |= file
            waiting += imported
        elif root != PACKAGE.name and root not in sys.stdlib_module_names:
            libraries.add(root)
    return Code(source=dict(sorted(source.items())), libraries={name: _version(name) for name in sorted(libraries)})


_version = cache(importlib.metadata.version)


def edited(code: Code) -> list[str]:
    """The files and libraries of `code` that are different now."""
    files = [
        name
        for name, expected in code["source"].items()
        if not (PACKAGE / name).is_file() or file_hash(PACKAGE / name) != expected
    ]
    return files + [name for name, version in code["libraries"].items() if _version(name) != version]


def require_unedited(code: Code) -> None:
    if names := edited(code):
        raise InputError(f"{', '.join(names)} changed while the build ran; run the command again")
