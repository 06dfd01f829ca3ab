import pytest

from evosdt.study.loading import load_study


@pytest.fixture
def study_of(tmp_path):
    """The study in a file with this text, under any KEY=VALUE settings."""

    def load(text, *settings, name="mine.yaml"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return load_study(str(tmp_path / name), settings)

    return load
