"""A study resolved into arms, each with all of its settings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evosdt.errors import InputError
from evosdt.evolution import schedule
from evosdt.evolution.grid import grid_axis
from evosdt.evolution.model import Model
from evosdt.study.layers import Layer, differences, flatten, overlay, validated
from evosdt.study.sections import MAX_SETS, Axes, Settings

PRIMARY = "primary"
MAX_RUNS = 20_000
MAX_RECORDED = 50_000  # generations of a run
MAX_RECORDED_GENES = 100_000_000  # of a run: 400 MB
MAX_LIVING_GENES = 5_000_000
MAX_NAME = 60


@dataclass(frozen=True)
class Arm:
    """An arm or a sweep. A sweep has `axes`, and its sets are mapped but not judged."""

    name: str
    settings: Layer
    criteria: Layer
    changes: list[dict[str, Any]]  # from the primary arm
    axes: Layer | None = None

    @cached_property
    def recorded(self) -> list[int]:
        return schedule.recorded(self.settings["evolution"], self.settings["record"], self.criteria)


def resolve_arms(config: Layer) -> list[Arm]:
    """The primary arm, the other arms in the order of the keys that they change, then the sweeps."""
    primary = {key: config[key] for key in Settings.model_fields}
    first = _arm(PRIMARY, "", {}, primary, config)  # checked first, or an arm would be blamed for what it inherits
    order = [key for key, _ in flatten(primary)]
    arms = [_arm(name, f"arms.{name}.", layer, primary, config) for name, layer in config["arms"].items()]
    arms.sort(key=lambda arm: _place(arm, order))
    sweeps = [_sweep(name, layer, primary, config) for name, layer in sorted(config["sweeps"].items())]
    everything = [first, *arms, *sweeps]
    names = [arm.name for arm in everything]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"the name {name} is taken twice among the top level (primary), arms and sweeps")
        if not 0 < len(name) <= MAX_NAME or not name.isprintable():
            raise InputError(f"arms, sweeps: the name {name!r} must have 1 to {MAX_NAME} printable characters")
    total = sum(arm.settings["runs"] * len(arm.settings["sets"]) for arm in everything)
    if total > MAX_RUNS:
        raise InputError(f"runs: the study has {total:,} runs in all, and the limit is {MAX_RUNS:,}")
    return everything


def _place(arm: Arm, order: list[str]) -> tuple[bool, list[int], str]:
    """The article draws the first further arm, so one that only has other runs or sets comes last."""
    keys = [change["key"] for change in reversed(arm.changes)]
    return set(keys) <= {"runs", "sets"}, list(map(order.index, keys)), arm.name


def _sweep(name: str, layer: Layer, primary: Layer, config: Layer) -> Arm:
    where = f"sweeps.{name}."
    if "sets" in map(str.lower, layer):
        raise InputError(f"{where}sets: a sweep's sets follow from its `hidden` and `values`")
    overrides = {key: value for key, value in layer.items() if key.lower() in primary}
    rest = {key: value for key, value in layer.items() if key not in overrides}
    given = overlay({axis: [] for axis in Axes.model_fields}, rest, where)
    axes = validated(Axes, given, Axes.model_fields | primary, where).model_dump()
    sets = [f"{hidden}-{values}" for hidden in axes["hidden"] for values in axes["values"]]
    if len(sets) > MAX_SETS:
        raise InputError(f"{where}hidden × values gives {len(sets):,} sets, and the limit is {MAX_SETS}")
    return _arm(name, where, overrides | {"sets": sets}, primary, config, axes)


def _arm(name: str, where: str, layer: Layer, primary: Layer, config: Layer, axes: Layer | None = None) -> Arm:
    settings = validated(Settings, overlay(primary, layer, where), primary, where)
    _check_measurable(settings, where)
    resolved = settings.model_dump()
    arm = Arm(name, resolved, config["criteria"], differences(primary, resolved), axes)
    _check_size(arm, where)
    return arm


def _check_measurable(settings: Settings, where: str) -> None:
    _, food = grid_axis(settings.analysis.grid, dict(settings.evolution))
    if all(food) or not any(food):
        raise InputError(
            f"{where}analysis.grid: d′ needs both food and other stimuli on the grid; "
            "raise it, or move evolution.food_low and evolution.food_high"
        )
    if settings.analysis.mean_over == "copied" and not settings.evolution.copied:
        raise InputError(f"{where}analysis.mean_over: `copied` needs evolution.copied above 0")


def _check_size(arm: Arm, where: str) -> None:
    evolution = arm.settings["evolution"]
    models = [Model.of(name, evolution) for name in arm.settings["sets"]]
    genes = max(model.animals * model.genes for model in models)
    if genes > MAX_LIVING_GENES:
        raise InputError(
            f"{where}evolution.islands × evolution.island_size animals have {genes:,} genes, "
            f"and the limit is {MAX_LIVING_GENES:,}"
        )
    regular = evolution["generations"] // arm.settings["record"]["every"]
    if regular > MAX_RECORDED or len(arm.recorded) * genes > MAX_RECORDED_GENES:
        raise InputError(
            f"{where}record.every: a run may record {MAX_RECORDED:,} generations and {MAX_RECORDED_GENES:,} genes; "
            "raise it, or lower evolution.generations or the number of animals"
        )
