"""A task is one call of a step. Its recipe says all that shapes the result, and its key is the recipe's hash."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

from evosdt.store.sources import Code, code_of, file_hash, value_hash

KEY_LENGTH = 20
# In a recipe, {INPUT: "step/key/file"} is another task's product and {GIVEN: name} a file from outside.
INPUT, GIVEN = "$input", "$given"


class Recipe(TypedDict):
    step: str
    function: str  # module:name, called with the output folder and the arguments
    arguments: dict[str, Any]
    given: dict[str, str]  # name: SHA-256
    code: Code


@dataclass(eq=False)
class Task:
    """`arguments` is JSON, in which a `Product` or a `Given` stands for a file that the step gets as a path.

    Tasks with one key are equal, as when two arms plan the same run.
    """

    step: str
    label: str
    function: str
    arguments: dict[str, Any]
    also_runs: tuple[str, ...] = ()  # modules that the function imports by name
    after: tuple["Task", ...] = ()  # tasks that should come first, but do not shape the result
    seconds: float = 1.0  # a rough cost, for sizing jobs and showing the time left
    shares_job: bool = False  # whether one process may make it together with its like, which must have the same needs
    inputs: list["Task"] = field(init=False)
    given: dict[str, Path] = field(init=False)
    recipe: Recipe = field(init=False)

    def __post_init__(self) -> None:
        self.inputs, self.given = [], {}
        self.recipe = Recipe(
            step=self.step,
            function=self.function,
            arguments=substitute(self.arguments, self._name_file),
            given={name: file_hash(path) for name, path in self.given.items()},
            code=code_of(self.function.partition(":")[0], *self.also_runs),
        )

    def _name_file(self, value: Any) -> dict[str, str] | None:
        if isinstance(value, Product):
            self.inputs.append(value.task)
            return {INPUT: value.path}
        if isinstance(value, Given):
            self.given[value.name] = value.path
            return {GIVEN: value.name}
        return None

    @cached_property
    def key(self) -> str:
        return key_of(self.recipe)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Task) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def address(self) -> str:
        """The artifact's folder within the store."""
        return f"{self.step}/{self.key}"

    def __truediv__(self, file: str) -> "Product":
        return Product(self, file)


@dataclass(frozen=True)
class Product:
    """A file that a task writes."""

    task: Task
    file: str

    @property
    def path(self) -> str:
        return f"{self.task.address}/{self.file}"


@dataclass(frozen=True)
class Given:
    """A file from outside the store. Its content enters the key, and the artifact keeps a copy."""

    name: str
    path: Path


def key_of(recipe: Recipe) -> str:
    return value_hash(recipe)[:KEY_LENGTH]


def substitute(value: Any, replace: Callable[[Any], Any]) -> Any:
    """A copy of nested dicts and lists, with each part replaced for which `replace` gives something."""
    if isinstance(value, str | int | float | None):
        return value
    if (replacement := replace(value)) is not None:
        return replacement
    if isinstance(value, dict):
        return {key: substitute(part, replace) for key, part in value.items()}
    return [substitute(part, replace) for part in value]


def reference(value: Any, kind: str) -> str | None:
    """The name in a recipe's INPUT or GIVEN marker; None for anything else."""
    return value[kind] if isinstance(value, dict) and isinstance(value.get(kind), str) else None


def input_files(recipe: Recipe) -> list[str]:
    """The store paths that a recipe reads."""
    found: dict[str, None] = {}

    def note(value: Any) -> str | None:
        if path := reference(value, INPUT):
            found[path] = None
        return path

    substitute(recipe["arguments"], note)
    return list(found)


def split_path(path: str) -> tuple[str, str]:
    """A store path as the artifact's address and the file within it."""
    step, key, file = path.split("/", 2)
    return f"{step}/{key}", file
