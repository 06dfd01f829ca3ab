"""Results go to stdout, and progress and warnings to stderr. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_COLOURS = {
    **dict.fromkeys(("supported", "identical", "within tolerance"), "blue"),
    **dict.fromkeys(("contradicted", "different", "missing"), "bold red"),
    "not tested": "dim",
}


def say(line: str) -> None:
    """One unbroken line, so that a path in it can be copied."""
    out.print(line, soft_wrap=True)


def warn(line: str) -> None:
    err.print(line, soft_wrap=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in header:
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell, _COLOURS.get(cell, "")) for cell in row))
    show_wide(table)


def show_wide(layout: RenderableType) -> None:
    """Fit a terminal. A log has no width to keep to."""
    (out if out.is_terminal else Console(width=200, markup=False, emoji=False, highlight=False)).print(layout)
