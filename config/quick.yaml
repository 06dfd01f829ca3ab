# The whole chain in miniature. Its runs are far too short to judge the paper by.
runs: 2
evolution:
  generations: 2000
record:
  every: 100
  dense: [10]
detection:
  experiments: 500
