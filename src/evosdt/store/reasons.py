"""Why a task would run: how its recipe differs from that of the artifact it replaces."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from evosdt.store.plans import Survey
from evosdt.store.records import Results
from evosdt.store.tasks import GIVEN, INPUT, Recipe, Task, input_files, reference
from evosdt.store.views import read_manifest


def _is_file(value: Any) -> bool:
    return bool(reference(value, INPUT) or reference(value, GIVEN))


def config_values(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """A recipe's arguments under dotted keys, without the files. An item of a list goes by its `name`."""
    if _is_file(value) or (isinstance(value, list) and any(map(_is_file, value))):
        return
    if isinstance(value, dict):
        for name, part in value.items():
            yield from config_values(part, f"{key}.{name}" if key else name)
    elif isinstance(value, list) and any(isinstance(part, dict | list) for part in value):
        for index, part in enumerate(value):
            name = part.get("name", index) if isinstance(part, dict) else index
            yield from (each for each in config_values(part, f"{key}.{name}") if each[0] != f"{key}.{name}.name")
    else:
        yield key, value


def changed_keys(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    return sorted(key for key in {*old, *new} if old.get(key) != new.get(key))


def _changes(old: Recipe, new: Recipe) -> list[str]:
    old_facts, new_facts = (
        dict(config_values(recipe["arguments"]))
        | recipe["given"]
        | recipe["code"]["source"]
        | recipe["code"]["libraries"]
        for recipe in (old, new)
    )
    inputs = ["its inputs"] if set(input_files(old)) != set(input_files(new)) else []
    return inputs + changed_keys(old_facts, new_facts)


def reasons(survey: Survey, study: str, results: Results) -> dict[Task, str]:
    """For each pending task, in a few words."""
    earlier = defaultdict(list)
    for address in (read_manifest(results.view(study)) or {}).get("artifacts", []):
        if record := results.record(address):
            earlier[record["recipe"]["step"], record["label"]].append(record["recipe"])
    why = {task: f"{', '.join(files)} is damaged" for task, files in survey.damaged.items()}
    for task in survey.missing:
        changes = min((_changes(old, task.recipe) for old in earlier[task.step, task.label]), key=len, default=[])
        more = f" and {len(changes) - 3} more" if len(changes) > 3 else ""
        why[task] = f"{', '.join(changes[:3])}{more} changed" if changes else "not in the store"
    return why
