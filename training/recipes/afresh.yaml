# What `tiji-train run NAME --corpus FILE` does for a language that no bundled model writes.
minutes: 7
model: {embedding: 128, hidden: 256, layers: 1}
training:
  epochs: 16
  learning_rate: 0.004
  weight_decay: 0.2
  dropout: 0.2
  title_rate: 0
  keyword_rate: 0
  evaluations: 16
  patience: 4
