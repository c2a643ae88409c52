# By character, in under three minutes on one core that has bfloat16.
corpus: shakespeare
language: english
model: {embedding: 96, hidden: 384, layers: 1}
training:
  epochs: 6
  batch_tokens: 4608
  window: 96
  learning_rate: 0.006
  matrix_optimizer: muon
  weight_decay: 0.1
  dropout: 0.05
  evaluations: 5
