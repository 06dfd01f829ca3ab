"""One tiny study is built for the whole session, and each test that needs it gets a copy."""

import shutil

import pytest
from filelock import FileLock

pytest.register_assert_rewrite("projects")
from projects import TINY, Project  # noqa: E402


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The study, built and published. Tests only read it."""
    shared = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent
    project = Project(shared / "built")
    with FileLock(shared / "built.lock"):
        if not project.baseline.exists():
            project.folder.mkdir(exist_ok=True)
            (project.folder / "tiny.yaml").write_text(TINY)
            project.evosdt("publish", "tiny.yaml")
    return project


@pytest.fixture
def project(built, tmp_path):
    """A copy to change."""
    return Project(shutil.copytree(built.folder, tmp_path / "project"))
