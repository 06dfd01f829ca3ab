import shutil

from projects import RUN, contents


def test_only_what_no_study_uses_is_deleted(project):
    used = contents(project.results / "store")
    project.evosdt("verify", "tiny.yaml", "--sample", 1, "--set", "seed=1", code=1)
    unused = contents(project.results / "store")
    assert "Would delete 1 unused" in project.evosdt("clean", "--dry-run").stdout
    assert contents(project.results / "store") == unused != used
    assert "Deleting 1 unused" in project.evosdt("clean").stdout
    assert contents(project.results / "store") == used


def test_other_files_and_the_baseline_stay(project):
    store, baseline = project.results / "store", contents(project.baseline)
    own = [project.stored(RUN).with_name("notes.txt"), store / "mine/data/record.json", store / "README"]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("{}")
    shutil.rmtree(project.view)
    project.evosdt("clean")
    assert {store / name for name in contents(store)} == set(own)
    assert contents(project.baseline) == baseline


def test_nothing_is_deleted_while_a_manifest_is_unreadable(project):
    store = contents(project.results / "store")
    (project.view / "manifest.json").write_text("{")
    assert "does not say what its study uses" in project.evosdt("clean", code=2).stderr
    assert contents(project.results / "store") == store


def test_no_store_is_no_error(project):
    assert "nothing to delete" in project.evosdt("clean", "--results", "nowhere").stdout
    assert not (project.folder / "nowhere").exists()
