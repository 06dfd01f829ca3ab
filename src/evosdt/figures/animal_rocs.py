"""The evolved animals' ROCs, and where on them the animals work."""

import pandas as pd
from matplotlib.figure import Figure

from evosdt.figures.marks import MOMENT_NAMES, SIDE_COLOURS, legend_above, side_entries
from evosdt.figures.style import INK, PALE, panels, title_panel

_LOOKS = {"before": ("-", "o"), "end": ("--", "s")}


def draw(values: pd.DataFrame) -> Figure:
    sets = values.groupby("set", sort=False)
    figure, axes = panels(sets.ngroups, 3, 2.05, sharex=True, sharey=True)
    for index, (panel, (name, own)) in enumerate(zip(axes, sets, strict=True)):
        panel.plot([0, 1], [0, 1], color=PALE, linewidth=0.6)
        for (side, moment, mark), part in own.groupby(["side", "moment", "mark"]):
            line, marker = _LOOKS[moment]
            look = (
                {"linestyle": line}
                if mark == "curve"
                else {"marker": marker, "markeredgecolor": "white", "markersize": 5.5, "zorder": 3}
            )
            panel.plot("false_alarm_rate", "hit_rate", data=part, color=SIDE_COLOURS[side], **look)
        panel.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], box_aspect=1)
        title_panel(panel, index, name)
    figure.supxlabel("False-alarm rate", fontsize="medium")
    figure.supylabel("Hit rate", fontsize="medium")
    when = {
        MOMENT_NAMES[moment]: {"color": INK, "linestyle": line, "marker": marker}
        for moment, (line, marker) in _LOOKS.items()
    }
    legend_above(figure, side_entries() | when)
    return figure
