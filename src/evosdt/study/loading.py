"""From a study's name or file, and any `--set`, to a checked `Study`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from evosdt.errors import InputError
from evosdt.home import SHIPPED
from evosdt.study.arms import Arm, resolve_arms
from evosdt.study.layers import Layer, assignment, differences, flatten, nest, overlay, read, validated
from evosdt.study.sections import Config

SHIPPED_STUDIES = ("paper", "quick", "robustness")
_RESERVED = ("store", "published")


@dataclass(frozen=True)
class Study:
    """A named config with every key filled in. Its first arm is the primary one."""

    name: str
    config: Layer
    arms: list[Arm]

    @classmethod
    def of(cls, name: str, config: Layer) -> "Study":
        config = validated(Config, config, paper_config()).model_dump()  # which also puts its keys in order
        return cls(name, config, resolve_arms(config))

    def portable_config(self) -> Layer:
        """The config as it may be published: data files by name, and nothing in the order that it was typed."""
        data = self.config["data"]
        files, columns = [Path(path).name for path in data["files"]], dict(sorted(data["columns"].items()))
        return self.config | {"data": data | {"files": files, "columns": columns}}

    def departures(self) -> list[dict[str, Any]]:
        """The values that are not those of the `paper` study."""
        paper = {key: value for key, value in paper_config().items() if key not in ("arms", "sweeps", "data")}
        return differences(paper, self.config)


@cache
def paper_config() -> Layer:
    return validated(Config, read(SHIPPED / "config" / "paper.yaml"), {}).model_dump()


def study_file(study: str) -> Path:
    """The file that a command's STUDY stands for."""
    path = SHIPPED / "config" / f"{study}.yaml" if study in SHIPPED_STUDIES else Path(study)
    if path.stem.lower() in _RESERVED or path.stem.startswith("."):
        raise InputError(f"{path}: a study cannot be called {path.stem}; rename the file")
    if not path.is_file():
        raise InputError(f"no study {study}: give {', '.join(SHIPPED_STUDIES)} or the path of a YAML file")
    return path


def load_study(study: str = "paper", settings: Sequence[str] = ()) -> Study:
    """Lay a study's file over `paper`, and each KEY=VALUE of `settings` over that."""
    path = study_file(study)
    own, assignments = read(path), [assignment(setting) for setting in settings]
    try:
        return Study.of(path.stem, _resolve(path, own, assignments))
    except InputError as error:
        origin = f"{study} with --set" if settings else study
        raise InputError("\n".join(f"{origin}: {line}" for line in str(error).splitlines())) from None


def _resolve(path: Path, own: Layer, assignments: list[tuple[str, Any]]) -> Layer:
    paper = paper_config()
    if path.resolve() == (SHIPPED / "config" / "paper.yaml").resolve():
        own = {}
    inherited = {} if "arms" in map(str.lower, own) else paper["arms"]
    merged = _with_files_from(path.parent, overlay(paper | {"arms": inherited}, own))
    for key, value in assignments:
        if key.lower() in ("arms", "sweeps"):  # given whole, they replace what was there
            merged[key.lower()] = {}
            inherited = {} if key.lower() == "arms" else inherited
        merged = _with_files_from(Path(), overlay(merged, nest(key, value)))
        given = [each.lower() for each, _ in flatten(nest(key, value))]
        inherited = {name: arm for name, arm in inherited.items() if f"arms.{name}.sets" not in given}
    if isinstance(merged["format"], int) and merged["format"] > paper["format"]:
        raise InputError(f"format: version {merged['format']} needs a newer evosdt")
    config = validated(Config, merged, paper).model_dump()
    config["arms"] = _on_own_sets(config, inherited)
    return config


def _with_files_from(folder: Path, layer: Layer) -> Layer:
    """`layer` with its data files' paths made absolute. What is no path is left for validation to name."""
    data = layer["data"]
    if not isinstance(data, dict) or not isinstance(data.get("files"), list):
        return layer
    files = [str((folder / name).absolute()) if isinstance(name, str) else name for name in data["files"]]
    return layer | {"data": data | {"files": files}}


def _on_own_sets(config: Layer, inherited: Layer) -> Layer:
    """The arms, with each inherited one cut down to the study's own sets, or dropped if it has none of them."""
    arms = {}
    for name, layer in config["arms"].items():
        if name in inherited and "sets" in layer:
            layer = layer | {"sets": [each for each in layer["sets"] if each in config["sets"]]}
            if not layer["sets"]:
                continue
        arms[name] = layer
    return arms
