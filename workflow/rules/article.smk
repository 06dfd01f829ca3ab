# From tables to the article.


rule draw:
    """Draw one figure, and keep its plotted values."""
    input:
        needs,
    output:
        pipeline.record("draw"),
        report(pipeline.file("draw", "figure.png"), caption="../report/figure.rst", category="Figures", labels=labels),
    log:
        pipeline.log("draw"),
    resources:
        mem_mb=1000,
        runtime=minutes,
    params:
        title=lambda wildcards: pipeline.task(wildcards).label,
    shell:
        JOB


rule collect:
    """Gather the claims of both papers, and the content digests."""
    input:
        needs,
    output:
        pipeline.record("collect"),
    log:
        pipeline.log("collect"),
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB


rule typeset:
    """Typeset the article."""
    input:
        needs,
    output:
        pipeline.record("typeset"),
        report(
            pipeline.file("typeset", "paper.pdf"), caption="../report/article.rst", category="Article", labels=labels
        ),
    log:
        pipeline.log("typeset"),
    resources:
        mem_mb=1000,
        runtime=minutes,
    shell:
        JOB
