"""Kill builds at random moments, and check that the same command recovers: python tests/kill_trial.py [KILLS [SEED]]

Each build starts from nothing, and is killed and started again at once until it ends by itself. It must keep
every finished artifact, leave none damaged, and end with the bytes of a build that was left alone.
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from projects import TINY, Project, contents

from evosdt.store.records import Results

COMMAND = [sys.executable, "-m", "evosdt", "replicate", "tiny.yaml"]
WAYS = {
    "SIGKILL of the parent": lambda pid: os.kill(pid, signal.SIGKILL),
    "SIGKILL of the group": lambda pid: os.killpg(pid, signal.SIGKILL),
    "SIGINT of the group": lambda pid: os.killpg(pid, signal.SIGINT),
}


def new_project(folder):
    folder.mkdir()
    (folder / "tiny.yaml").write_text(TINY)
    return Project(folder)


def killed(project, way, seconds):
    """Start a build, and kill it unless it has ended. Its output goes to a file, which orphans may keep open."""
    log = project.folder / "log"
    with log.open("w") as output:
        build = subprocess.Popen(COMMAND, cwd=project.folder, stdout=output, stderr=output, start_new_session=True)
    try:
        assert build.wait(seconds) == 0, log.read_text()
    except subprocess.TimeoutExpired:
        WAYS[way](build.pid)
        code, traceback = build.wait(), " with a traceback" * ("Traceback" in log.read_text())
        print(f"{way} after {seconds:.1f} s: exit {code}{traceback}, {len(project.records())} artifacts", flush=True)
        return True
    return False


def trial(folder, kills, chance):
    reference, start = new_project(folder / "reference"), time.monotonic()
    reference.evosdt("replicate", "tiny.yaml")
    longest, done, builds = (time.monotonic() - start) / 4, Counter(), 0
    while done.total() < kills:
        builds += 1
        project, finished, running = new_project(folder / str(builds)), {}, True
        while running:
            way = list(WAYS)[done.total() % len(WAYS)]
            running = killed(project, way, chance.uniform(0, longest))
            done[way] += running
            assert finished.items() <= project.records().items(), "a finished artifact was lost or made again"
            finished = project.records()
            addresses = ("/".join(path.parts[-3:-1]) for path in finished)
            assert not any(map(Results(project.results).damage, addresses)), "an artifact is partial"
        assert contents(project.view) == contents(reference.view), "the results differ"
    print(f"All {builds} builds recovered from {done.total()} kills, with identical bytes: {dict(done)}")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on SIGINT as ignored
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        kills, seed = (*map(int, sys.argv[1:]), *(24, 0)[len(sys.argv) - 1 :])
        trial(Path(scratch), kills, random.Random(seed))
