# evosdt replicate -- --profile workflow/profiles/slurm
# Needs the `slurm` extra, and a results folder and environment that all nodes see.
executor: slurm
jobs: 100
latency-wait: 60
# A run takes seconds, so one Slurm job takes several, side by side on its cores.
groups:
  simulate: runs
  draw: figures
group-components:
  runs: 10
  figures: 20
