"""`evosdt replicate` and `evosdt publish`."""

import json
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evosdt.cli.options import RESULTS, Cores, ResultsFolder, Settings, StudyName
from evosdt.cli.terminal import say, show_table

if TYPE_CHECKING:
    from evosdt.cli.building import Build

_MOST_ARMS = 3  # side by side in the terminal


def replicate(
    context: typer.Context,
    study: StudyName = "paper",
    cores: Cores = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would run and why; write nothing.")] = False,
    results: ResultsFolder = RESULTS,
    settings: Settings = None,
) -> None:
    """Build what a study lacks, from random genes to the PDF.

    Arguments after `--` go to Snakemake.
    """
    from evosdt.cli.building import Build
    from evosdt.store.views import view_is_current

    build = Build(study, settings, results)
    if dry_run:
        _show_pending(build)
        return
    with build:
        build.run(build.survey(), cores, context.obj)
        # Snakemake's own arguments may have asked for something else, such as a graph on stdout.
        if not {"--dag", "--rulegraph", "--filegraph"} & set(context.obj) and view_is_current(
            build.plan.outline, build.results
        ):
            _show_verdicts(build.view / "claims.json")
            say(f"\nThe article: {build.view / 'paper.pdf'}")


def publish(
    context: typer.Context, study: StudyName = "paper", cores: Cores = None, results: ResultsFolder = RESULTS
) -> None:
    """Build a study as its file defines it, and write the baseline that `verify` compares with."""
    from evosdt.cli.building import Build
    from evosdt.store import views

    with Build(study, None, results) as build:
        build.run(build.survey(), cores, context.obj)
        if not views.view_is_current(build.plan.outline, build.results):
            raise typer.BadParameter("the arguments after -- left the study unbuilt, so nothing was published")
        say(f"Published: {views.publish(build.plan.outline, build.results)}")


def _show_pending(build: "Build") -> None:
    from evosdt.store.reasons import reasons
    from evosdt.store.views import view_is_current

    groups = defaultdict(list)
    for task, reason in reasons(build.survey(), build.study.name, build.results).items():
        groups[task.step, reason].append(task.label)
    if groups:
        show_table(
            ("Step", "Jobs", "Why", "What"),
            [
                (step, str(len(labels)), why, labels[0] + ", …" * (len(labels) > 1))
                for (step, why), labels in groups.items()
            ],
        )
    elif view_is_current(build.plan.outline, build.results):
        say("Nothing to build.")
    else:
        say(f"Nothing to build; {build.view} would be refreshed from the store.")


def _show_verdicts(path: Path) -> None:
    verdicts: dict[str, dict[str, str]] = defaultdict(dict)
    for claim in json.loads(path.read_bytes()):
        verdicts[claim["id"]][claim["arm"]] = claim["verdict"]
    arms = list(next(iter(verdicts.values())))
    shown = arms[:_MOST_ARMS]
    show_table(("Claim", *shown), [(claim, *(own.get(arm, "") for arm in shown)) for claim, own in verdicts.items()])
    if len(arms) > len(shown):
        say(f"All {len(arms)} arms are in {path}")
