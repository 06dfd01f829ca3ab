"""All the tasks of a study, and which of them the store still lacks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evosdt.store.records import RECORD, Results
from evosdt.store.tasks import Product, Task

_JOB_SECONDS = 6  # long beside a process's start, and short beside a build


@dataclass(frozen=True)
class Plan:
    study: str
    config: dict[str, Any]
    files: dict[str, Product]  # by path in the view
    exact: dict[str, Product]  # by name: the products that have content digests

    @cached_property
    def tasks(self) -> list[Task]:
        return in_order(product.task for product in (*self.exact.values(), *self.files.values()))

    @cached_property
    def steps(self) -> list[str]:
        """Each after the steps that it reads from. A step's last task decides, since `draw` also runs early."""
        return list(dict.fromkeys(task.step for task in reversed(self.tasks)))[::-1]

    def tasks_for(self, only: Sequence[str]) -> list[Task]:
        """What `only` these exact products need; with none named, all tasks."""
        return in_order(self.exact[name].task for name in only) if only else self.tasks

    @cached_property
    def outline(self) -> dict[str, Any]:
        """The plan as JSON: all that is needed to fill the view."""
        return {
            "study": self.study,
            "config": self.config,
            "files": {name: product.path for name, product in self.files.items()},
            "exact": {name: product.path for name, product in self.exact.items()},
            "artifacts": [task.address for task in self.tasks],
        }


def in_order(wanted: Iterable[Task]) -> list[Task]:
    """The tasks and all that they need, each once, by their distance from the config."""
    found: dict[Task, int] = {}

    def depth(task: Task) -> int:
        if task not in found:
            found[task] = 1 + max(map(depth, (*task.after, *task.inputs)), default=0)
        return found[task]

    for task in wanted:
        depth(task)
    return sorted(found, key=depth)


@dataclass(frozen=True)
class Survey:
    """What a build has to do."""

    missing: list[Task]
    damaged: dict[Task, list[str]]  # with the files that are not as they were written

    @classmethod
    def of(cls, tasks: list[Task], results: Results) -> "Survey":
        """Re-reads every file."""
        missing = [task for task in tasks if not results.has(task.address)]
        present = [task for task in tasks if results.has(task.address)]
        damaged = {task: files for task in present if (files := results.damage(task.address))}
        # What was made from an input that has since come out otherwise has a record that no longer holds.
        outdated: set[Task] = set()
        for task in present:
            record = results.record(task.address) if task.inputs and task not in damaged else None
            if record and (any(each in outdated for each in task.inputs) or results.replaced_inputs(record)):
                outdated.add(task)
                damaged[task] = [RECORD]
        return cls(missing, damaged)

    @property
    def pending(self) -> list[Task]:
        return [*self.missing, *self.damaged]


def makers(tasks: list[Task], pending: Iterable[Task]) -> dict[Task, Task]:
    """For each task, the one whose job stands for it. Short tasks share a job, to share the cost of starting it.

    A shared job goes by its last pending task, whose record therefore appears after those of the others.
    """
    batches: list[list[Task]] = []
    for task in tasks:
        last = batches[-1] if batches else []
        alike = last and last[0].shares_job and task.shares_job and last[0].step == task.step
        if alike and sum(each.seconds for each in (*last, task)) <= _JOB_SECONDS:
            last.append(task)
        else:
            batches.append([task])
    waiting = set(pending)
    found: dict[Task, Task] = {}
    for batch in batches:
        found |= dict.fromkeys(batch, ([task for task in batch if task in waiting] or batch)[-1])
    return found
