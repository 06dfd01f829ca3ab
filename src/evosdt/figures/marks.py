"""How the evolution figures tell sides and moments apart."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from evosdt.figures.style import BLUE, VERMILION

SIDE_COLOURS = {"left": BLUE, "right": VERMILION}
MOMENT_NAMES = {"before": "before the swap", "end": "at the end"}


def legend_above(figure: Figure, entries: dict[str, dict[str, Any]]) -> None:
    """One row of keys over all panels. Each entry has the properties of a line."""
    handles = [Line2D([], [], label=label, **properties) for label, properties in entries.items()]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles), columnspacing=1.4)


def side_entries() -> dict[str, dict[str, Any]]:
    return {f"{side} object": {"color": colour} for side, colour in SIDE_COLOURS.items()}
