# How robust are the claims, and where does selection begin? The paper's model at full length throughout.
runs: 100
record:
  every: 2000
  dense: [10, 20, 50, 100, 200, 400, 700, 1000, 1400, 3000, 5000]

# Each open detail, changed alone, at the paper's ten runs a set. The last three need no new runs.
arms:
  per_animal: {runs: 10, evolution: {stimuli: per_animal}}
  fitness_kept: {runs: 10, evolution: {copied_fitness: kept}}
  random_ties: {runs: 10, evolution: {ties: random}}
  distinct_parents: {runs: 10, evolution: {parents: distinct}}
  replace_worst: {runs: 10, evolution: {migration: replace_worst}}
  no_migration: {runs: 10, evolution: {migration: none}}
  loglinear: {runs: 10, analysis: {correction: loglinear}}
  copied_only: {runs: 10, analysis: {mean_over: copied}}
  ten_runs: {runs: 10}  # the primary reading, to compare the others with

sweeps:
  capacity:
    hidden: [1, 2, 3, 4, 6, 8, 16]
    values: [6-6, 7-5, 8-4, 9-3, 10-2, 11-1]
    runs: 5
