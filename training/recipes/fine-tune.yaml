# What `tiji-train run NAME --corpus FILE` does. It keeps the weights that score best on the
# held-out tenth, and stops when they no longer improve. The batch grows with the corpus.
minutes: 7
training:
  epochs: 8
  learning_rate: 0.0004
  dropout: 0.15
  warmup: 0.05
  mix: {main: 1, epigraph: 0.3, couplet: 0.3}
  evaluations: 16
  patience: 4
