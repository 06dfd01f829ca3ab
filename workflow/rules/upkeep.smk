# Jobs whose outputs have a new name in every build, so that asking for one makes it run.


rule condemn:
    """Stand before each damaged artifact, so that its job runs again."""
    output:
        touch(pipeline.results.scratch / "{build}.damaged"),
    log:
        pipeline.log("condemn", "{build}"),
    localrule: True
    params:
        found=[f"{task.address}/{file}" for task, files in pipeline.survey.damaged.items() for file in files],
    shell:
        "printf 'Damaged, so it is rebuilt: store/%s\\n' {params.found:q} | tee {log:q} >&2"


rule view:
    """Copy the study's files out of the store, under readable names."""
    input:
        pipeline.records(),
    output:
        touch(pipeline.results.scratch / "{build}.viewed"),
    log:
        pipeline.log("view", "{build}"),
    localrule: True
    shell:
        JOB.replace("{wildcards.key}", "view")
