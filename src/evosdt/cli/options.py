"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

RESULTS = Path("results")

StudyName = Annotated[
    str,
    typer.Argument(metavar="[STUDY]", help="paper, quick, robustness, or a YAML file of what differs from paper."),
]
ResultsFolder = Annotated[
    Path,
    typer.Option("--results", metavar="DIR", file_okay=False, help="Holds the store, the views and the baselines."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one config value, read as YAML. Repeatable."),
]
Cores = Annotated[int | None, typer.Option(metavar="N", min=1, help="Jobs at a time.", show_default="all cores")]
