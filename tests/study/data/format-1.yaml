# A study file of format 1, with every key. Later releases must read it, so never edit it.
format: 1
seed: 7
runs: 3
sets: [2-9-3, 4-7.5-1]
evolution: {generations: 2000, swap_at: 0.5, islands: 10, island_size: 20, lifetime: 500, stimuli: shared, 
    stimulus_limit: 1.0, food_low: -0.3, food_high: 0.3, nonfood_value: -3.0, gain: 5.0, gene_limit: 1.0, copied: 5, 
    copied_fitness: relived, ties: position, parents: independent, crossover_rate: 0.5, mutation_rate: 0.05, 
    migration_interval: 200, migration: shuffle}
record:
  every: 200
  dense: [1, 2, 5, 10, 20, 50, 100, 150, 300]
analysis: {grid: 100, correction: half_count, mean_over: all, alternatives: 4, criterion_from: 1.0}
criteria:
  confidence: 0.95
  identifies: 0.8
  most: 0.5
  each_kind: 0.05
  about_half: [0.25, 0.75]
  early: [0.01, 0.05]
  before: [0.8, 1.0]
  end: [0.8, 1.0]
  resamples: 2000
arms:
  kept:
    runs: 2
    evolution: {copied_fitness: kept}
sweeps:
  capacity:
    hidden: [1, 2]
    values: [6-6, 9-3]
    runs: 1
data:
  files: []
  columns: {}
  alternatives: null
  pool: false
detection:
  experiments: 10000
  observers: [1.1, 1.3, 0.9]
  exponent: 2.0
  intensities: [0.54, 0.73, 1.0, 1.36, 1.85]
  forced_choice: {alternatives: 4, trials: 100}
  yes_no:
    intensities: 4
    filter_density: 0.1
    trials: 280
    sessions:
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 1.5, false_alarm: 2.5}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 2.0, false_alarm: 4.0}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 4.0, false_alarm: 6.0}
    - {p_signal: 0.8, hit: 1.0, miss: 1.0, correct_rejection: 6.0, false_alarm: 10.0}
    - {p_signal: 0.4, hit: 1.0, miss: 1.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.4, hit: 2.0, miss: 2.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.4, hit: 3.0, miss: 3.0, correct_rejection: 1.0, false_alarm: 2.0}
    - {p_signal: 0.4, hit: 5.0, miss: 5.0, correct_rejection: 1.0, false_alarm: 2.0}
  doubtful:
    p_signal: [0.8, 0.4]
    certainty: 0.9
  cautious: {beta_factor: 2.0, experiments: 1000}
  checks: {agreement_alpha: 0.05, prediction_quantile: 0.95, correlation_alpha: 0.001}
  evidence: {confidence: 0.95, supported_above: 10.0, contradicted_below: 2.0}
  theory:
    dprimes: [0.5, 1.0, 2.0, 3.0]
    false_alarm_rates: [0.05, 0.25, 0.5, 0.75]
    shape_trials: 100
  tolerances: {printed: 0.005, optimum: 1e-06, flat: 0.01, shape: 1.0}
