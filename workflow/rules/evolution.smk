# The evolution study of Feher da Silva, Caticha and Baldo.


rule compile:
    """Compile the engine once, before the runs start."""
    input:
        needs,
    output:
        pipeline.record("compile"),
    log:
        pipeline.log("compile"),
    priority: 2
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB


rule simulate:
    """Evolve a run, or a few short ones, and keep the genomes of the recorded generations."""
    input:
        needs,
    output:
        pipeline.record("simulate"),
    log:
        pipeline.log("simulate"),
    resources:
        mem_mb=2000,
        runtime=minutes,
    shell:
        JOB


rule count:
    """Count the hits and false alarms of every recorded animal on the grid."""
    input:
        needs,
    output:
        pipeline.record("count"),
    log:
        pipeline.log("count"),
    priority: 1
    resources:
        mem_mb=2000,
        runtime=minutes,
    shell:
        JOB


rule measure:
    """Turn the counts into d′ by generation, window and run."""
    input:
        needs,
    output:
        pipeline.record("measure"),
    log:
        pipeline.log("measure"),
    priority: 1
    resources:
        mem_mb=2000,
        runtime=minutes,
    shell:
        JOB


rule judge:
    """Judge each claim in each arm."""
    input:
        needs,
    output:
        pipeline.record("judge"),
        report(
            pipeline.file("judge", "verdicts.csv"),
            caption="../report/verdicts.rst",
            category="Verdicts",
            labels=labels,
        ),
    log:
        pipeline.log("judge"),
    priority: 1
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB


rule probe:
    """Trace the evolved animals' ROCs, and give them a forced choice."""
    input:
        needs,
    output:
        pipeline.record("probe"),
    log:
        pipeline.log("probe"),
    resources:
        mem_mb=2000,
        runtime=minutes,
    shell:
        JOB


rule compare:
    """Set what the animals achieve against what their d′ predicts."""
    input:
        needs,
    output:
        pipeline.record("compare"),
    log:
        pipeline.log("compare"),
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB
