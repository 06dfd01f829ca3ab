"""Open a run from Python."""

from pathlib import Path

from evosdt.errors import InputError
from evosdt.evolution.runs import Run
from evosdt.plan.evolution import run_name
from evosdt.store.arrays import content_digest, read_arrays
from evosdt.store.views import read_manifest


def read_run(path: str | Path) -> Run:
    """The run in a file, such as `evosdt simulate` writes."""
    return Run.from_arrays(read_arrays(Path(path)))


def open_run(
    set_name: str, run: int = 0, arm: str = "primary", study: str = "paper", results: str | Path = "results"
) -> Run:
    """A run of a built study, checked against its digest."""
    manifest, name = read_manifest(Path(results) / study) or {}, run_name(arm, set_name, run)
    if name not in manifest.get("exact", {}):
        raise InputError(f"{Path(results) / study} has no {name}; see its tables/runs.csv, or replicate it first")
    entry = manifest["exact"][name]
    found = read_run(Path(results) / "store" / entry["from"])
    if content_digest(found.arrays()) != entry["digest"]:
        raise InputError(f"{name} is damaged or edited; `evosdt replicate` rebuilds it")
    return found
