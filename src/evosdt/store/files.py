"""Writing and deleting files so that a crash or a stranger's file comes to no harm."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write, which takes the place of `path` only once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_document(path: Path, document: Any) -> None:
    """Write JSON, whole or not at all."""
    with replacing(path) as partial:
        partial.write_text(json.dumps(document, indent=1, sort_keys=True) + "\n")


def delete(folder: Path, names: Iterable[str]) -> None:
    """Delete the named files that lie within `folder`, and the folders that this leaves empty."""
    root = folder.resolve()
    for name in names:
        path = root / name
        if not path.parent.resolve().is_relative_to(root):
            continue
        path.unlink(missing_ok=True)
        for parent in Path(name).parents:
            with suppress(OSError):
                (root / parent).rmdir()
