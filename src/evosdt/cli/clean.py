"""`evosdt clean`."""

from typing import Annotated

import typer

from evosdt.cli.options import RESULTS, ResultsFolder
from evosdt.cli.terminal import say


def clean(
    results: ResultsFolder = RESULTS,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say how much, and delete nothing.")] = False,
) -> None:
    """Delete the stored artifacts that no built study uses."""
    from rich.filesize import decimal

    from evosdt.store.cleaning import unused_files
    from evosdt.store.files import delete
    from evosdt.store.records import Results

    folder = Results(results)
    if not folder.store.is_dir():
        say(f"There is no store in {results}, so nothing to delete.")
        return
    lock = folder.lock()
    try:
        unused = unused_files(folder)
        names = [name for files in unused.values() for name in files]
        size = sum(path.stat().st_size for name in names if (path := folder.store / name).exists())
        say(f"{'Would delete' if dry_run else 'Deleting'} {len(unused)} unused artifacts, {decimal(size)}.")
        if not dry_run:
            delete(folder.store, names)
    finally:
        lock.release()
