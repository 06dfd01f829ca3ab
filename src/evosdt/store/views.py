"""Folders that evosdt fills from the store: a study's readable view, and its published baseline.

Each has a manifest of the files that evosdt wrote there. No other file is ever replaced or deleted.
"""

import json
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from evosdt.errors import InputError
from evosdt.store.files import delete, replacing, write_document
from evosdt.store.records import Results, matches
from evosdt.store.tasks import split_path

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
Manifest = dict[str, Any]
PAGE, PAGE_START = "verify.html", "<!doctype html><!-- evosdt verify -->"


def read_manifest(folder: Path) -> Manifest | None:
    """A folder's manifest; None if there is none that can be read."""
    try:
        manifest: Manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] <= MANIFEST_FORMAT:
            return manifest if all(isinstance(entry, dict) for entry in manifest["files"].values()) else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    raise InputError(f"{folder / MANIFEST} has format {manifest['format']}, which needs a newer evosdt")


def edited_files(folder: Path) -> list[str]:
    """The files of a view that are there, but not as evosdt wrote them."""
    files = (read_manifest(folder) or {}).get("files", {})
    return [
        name
        for name, entry in files.items()
        if "sha256" in entry and (folder / name).exists() and not matches(folder / name, entry["sha256"])
    ]


def _view_manifest(outline: Manifest, results: Results) -> Manifest | None:
    """A plan's outline with the hashes of its products; None until they are all there."""
    manifest: Manifest = outline | {"format": MANIFEST_FORMAT, "files": {}, "exact": {}}
    record_of = cache(results.record)
    for part, hashes, field in (("files", "files", "sha256"), ("exact", "digests", "digest")):
        for name, path in outline[part].items():
            address, file = split_path(path)
            record: Any = record_of(address)
            if record is None:
                return None
            manifest[part][name] = {field: record[hashes][file], "from": path}
    return manifest


def view_is_current(outline: Manifest, results: Results) -> bool:
    folder, wanted = results.view(outline["study"]), _view_manifest(outline, results)
    if wanted is None or read_manifest(folder) != wanted:
        return False
    return all(matches(folder / name, entry["sha256"]) for name, entry in wanted["files"].items())


def refresh_view(outline: Manifest, results: Results) -> None:
    manifest = _view_manifest(outline, results)
    if manifest is None:
        raise InputError(f"{results.store} lost an artifact while the build ran; run the command again")
    sources = {name: results.store / entry["from"] for name, entry in manifest["files"].items()}
    for name, source in sources.items():
        if not matches(source, manifest["files"][name]["sha256"]):
            raise InputError(f"{source} is damaged; run the command again to rebuild it")
    with FileLock(results.work / "view.lock"):  # the job that refreshes a view can outlive a killed build
        mirror(results.view(outline["study"]), sources, manifest)
    remove_page(results.view(outline["study"]))


def remove_page(view: Path) -> None:
    """Remove the page of an earlier verification, if that is what the file is."""
    if (view / PAGE).is_file() and (view / PAGE).read_bytes().startswith(PAGE_START.encode()):
        (view / PAGE).unlink()


def is_published(name: str) -> bool:
    """Whether a file of the view is part of the baseline. A figure's PNG stands for its other formats."""
    return not name.startswith("figures/") or name.endswith((".png", ".csv"))


def publish(outline: Manifest, results: Results) -> Path:
    """Write a built study's baseline. It holds no key and no file hash, so only a changed result changes it."""
    sources = {name: results.store / path for name, path in outline["files"].items() if is_published(name)}
    manifest = {
        "format": MANIFEST_FORMAT,
        "study": outline["study"],
        "config": outline["config"],
        "files": {name: {"step": outline["files"][name].partition("/")[0]} for name in sources},
    }
    mirror(results.baseline(outline["study"]), sources, manifest)
    return results.baseline(outline["study"])


def mirror(folder: Path, sources: Mapping[str, Path], manifest: Manifest) -> None:
    """Make `folder` hold copies of `sources` and this manifest, in place of what evosdt put there before."""
    before = read_manifest(folder)
    ours = set(before["files"] if before else ())
    outdated = ours - set(sources) - set(edited_files(folder))
    changed = {name: source for name, source in sources.items() if not _same(folder / name, source)}
    if before or len(changed) < len(sources):  # beside files of ours, even a manifest that cannot be read is ours
        ours.add(MANIFEST)
    for name in (*changed, MANIFEST):
        if name not in ours and (folder / name).exists():
            raise InputError(f"{folder / name} is in the way, and evosdt did not write it; move it")
    # Claim the names first, so that a crash midway leaves no file that looks like a stranger's.
    claimed: Manifest = {name: {} for name in (*outdated, *sources)}
    write_document(folder / MANIFEST, {"format": MANIFEST_FORMAT, "files": claimed})
    for name, source in changed.items():
        with replacing(folder / name) as partial:
            shutil.copyfile(source, partial)
    delete(folder, outdated)
    write_document(folder / MANIFEST, manifest)


def _same(path: Path, source: Path) -> bool:
    return path.is_file() and path.read_bytes() == source.read_bytes()
