"""Finding the stored artifacts that no built study uses."""

from evosdt.errors import InputError
from evosdt.store.records import RECORD, Results
from evosdt.store.views import MANIFEST, read_manifest


def unused_files(results: Results) -> dict[str, list[str]]:
    """Each unused artifact's own files, as store paths. What has no sound record is not known to be ours."""
    used: set[str] = set()
    for path in results.root.glob(f"*/{MANIFEST}"):
        manifest = read_manifest(path.parent)
        if manifest is None or "artifacts" not in manifest:
            raise InputError(f"{path} does not say what its study uses; replicate that study, or remove the file")
        used.update(manifest["artifacts"])
    stored = (path.parent.relative_to(results.store).as_posix() for path in results.store.glob(f"*/*/{RECORD}"))
    records = {address: results.record(address) for address in stored if address not in used}
    return {
        address: [f"{address}/{name}" for name in (*record["files"], RECORD)]
        for address, record in records.items()
        if record
    }
