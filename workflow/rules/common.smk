# What all rules share. `evosdt.plan` declares what each job reads and writes; the rules say how it is run.

import shlex
import sys

from evosdt.errors import InputError
from evosdt.workflow import Pipeline

try:
    pipeline = Pipeline(
        config, workflow.overwrite_configfiles, workflow.config_settings.config, workflow.is_main_process
    )
except InputError as error:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(2)

# Jobs run in Snakemake's own environment, whose library versions are in the keys. Braces in a path stay text.
WORKER = shlex.join([sys.executable, "-P", "-m", "evosdt.store.jobs", str(pipeline.results.root)])
JOB = WORKER.replace("{", "{{").replace("}", "}}") + " {wildcards.key} 2>&1 | tee {log:q} >&2"


wildcard_constraints:
    key="[0-9a-f]+",


def needs(wildcards):
    """A job's inputs. Their times say nothing, so they are all ancient."""
    return [*map(ancient, pipeline.inputs(wildcards)), *pipeline.damage(wildcards)]


def labels(wildcards):
    """How the report lists an artifact."""
    return {"what": pipeline.task(wildcards).label}


def minutes(wildcards):
    """A generous time limit for a cluster."""
    return 5 + int(pipeline.task(wildcards).seconds / 6)
