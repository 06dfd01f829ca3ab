# The detection study of Tanner and Swets.


rule experiment:
    """Repeat the 1954 experiment on Gaussian and high-threshold observers."""
    input:
        needs,
    output:
        pipeline.record("experiment"),
    log:
        pipeline.log("experiment"),
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB


rule weigh:
    """Judge the 1954 claims, and weigh its checks as evidence."""
    input:
        needs,
    output:
        pipeline.record("weigh"),
        report(
            pipeline.file("weigh", "tables/detection_checks.csv"),
            caption="../report/checks.rst",
            category="Verdicts",
            labels=labels,
        ),
    log:
        pipeline.log("weigh"),
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB


rule detect:
    """Run the same checks on the data files that the study names."""
    input:
        needs,
    output:
        pipeline.record("detect"),
    log:
        pipeline.log("detect"),
    resources:
        mem_mb=4000,
        runtime=minutes,
    shell:
        JOB
