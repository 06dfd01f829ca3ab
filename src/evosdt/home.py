"""Where the files that ship with evosdt are, and where compiled code is cached."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the Snakefile, configs, manuscript and baselines inside the package.
SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parents[1]


def cache_folder() -> Path | None:
    """The user's cache folder for evosdt, or None if it cannot be written."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or user_cache_path()).absolute() / "evosdt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
