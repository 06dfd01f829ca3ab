"""Carry out one order, as every Snakemake rule does: `python -m evosdt.store.jobs RESULTS KEY`.

The order `view` refreshes the study's view; any other makes the artifact with that key, after any that share its job.
"""

import gc
import importlib
import json
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from evosdt.errors import InputError
from evosdt.store.arrays import content_digest, read_arrays
from evosdt.store.files import write_document
from evosdt.store.plans import Plan
from evosdt.store.records import RECORD, RECORD_FORMAT, Record, Results, matches, seal_of
from evosdt.store.sources import code_of, file_hash, require_unedited
from evosdt.store.tasks import GIVEN, INPUT, Recipe, Task, input_files, key_of, reference, split_path, substitute
from evosdt.store.views import refresh_view

GIVEN_FOLDER = "given"
VIEW = "view"


def place_orders(plan: Plan, pending: Iterable[Task], maker: Mapping[Task, Task], results: Results) -> None:
    """Tell the jobs what to make, so that none need load the study. Clears what a killed build left."""
    results.scratch.mkdir(parents=True, exist_ok=True)
    # In one rename, since a job of the killed build may still be writing there.
    with tempfile.TemporaryDirectory(dir=results.work, ignore_cleanup_errors=True) as trash:
        results.scratch.rename(Path(trash, "scratch"))
    results.scratch.mkdir(exist_ok=True)
    results.order(VIEW).write_text(json.dumps(plan.outline))
    others = defaultdict(list)
    for task in pending:
        if maker[task] != task:
            others[maker[task]].append(task)
    for task in plan.tasks:
        results.order(task.key).write_text(json.dumps(list(map(_order, (*others[task], task))), sort_keys=True))


def _order(task: Task) -> dict[str, Any]:
    given = {name: str(path.absolute()) for name, path in task.given.items()}
    return {"label": task.label, "recipe": task.recipe, "given": given}


def follow(recipe: Recipe, results: Results, given: Mapping[str, Path], out: Path) -> None:
    """Run a recipe's function into `out`."""
    for name, path in given.items():
        copy = out / GIVEN_FOLDER / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
        if not matches(copy, recipe["given"][name]):
            raise InputError(f"{path} changed while the build ran; run the command again")

    def locate(value: Any) -> Path | None:
        if name := reference(value, GIVEN):
            return out / GIVEN_FOLDER / name
        return results.store / path if (path := reference(value, INPUT)) else None

    module, _, function = recipe["function"].partition(":")
    code_of(module)  # noted before the import, for steps that key a cache on their source
    require_unedited(recipe["code"])
    step = getattr(importlib.import_module(module), function)
    step(out, **substitute(recipe["arguments"], locate))
    require_unedited(recipe["code"])


def _checked_inputs(recipe: Recipe, results: Results) -> dict[str, str]:
    hashes = {}
    for path in input_files(recipe):
        address, file = split_path(path)
        record = results.record(address)
        if record is None or not matches(results.store / path, record["files"].get(file, "")):
            raise InputError(f"{results.store / path} is damaged; run the command again to rebuild it")
        hashes[path] = record["files"][file]
    return hashes


def _make(results: Results, order: dict[str, Any]) -> None:
    """Make an artifact aside, then move it in with its record last: it is there whole, or not at all."""
    recipe: Recipe = order["recipe"]
    inputs = _checked_inputs(recipe, results)
    with tempfile.TemporaryDirectory(dir=results.scratch, ignore_cleanup_errors=True) as folder:
        out, witness = Path(folder, "artifact"), Path(folder, "witness")
        out.mkdir()
        witness.touch()
        follow(recipe, results, {name: Path(path) for name, path in order["given"].items()}, out)
        files = {path.relative_to(out).as_posix(): file_hash(path) for path in out.rglob("*") if path.is_file()}
        digests = {name: content_digest(read_arrays(out / name)) for name in files if name.endswith(".npz")}
        if not witness.exists():  # the step has made its folder again, without the files that it wrote before
            raise InputError("this job outlived its build, and a later build has taken over")
        record = Record(
            format=RECORD_FORMAT,
            label=order["label"],
            recipe=recipe,
            inputs=inputs,
            files=files,
            digests=digests,
            seal="",
        )
        write_document(out / RECORD, record | {"seal": seal_of(record)})
        home = results.store / recipe["step"] / key_of(recipe)
        for name in (*files, RECORD):
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).replace(home / name)


def main() -> None:
    gc.disable()  # a job is short, and collecting while the libraries load would take a tenth of it
    results, key = Results(Path(sys.argv[1])), sys.argv[2]
    try:
        order = json.loads(results.order(key).read_bytes())
        if key == VIEW:
            refresh_view(order, results)
        else:
            for each in order:
                _make(results, each)
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:  # such as a full disk, whose message names no file
        sys.exit(f"Error in {results.root.absolute()}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    sys.stdout.flush()
    os._exit(0)  # everything is written, and unloading the libraries is as slow as loading them


if __name__ == "__main__":
    main()
