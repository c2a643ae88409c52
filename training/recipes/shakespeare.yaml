# By character.
corpus: shakespeare
language: english
model: {embedding: 128, hidden: 448, layers: 1, feedforward: 256}
training:
  epochs: 10
  batch_tokens: 4608
  window: 96
  learning_rate: 0.005
  matrix_optimizer: muon
  weight_decay: 0.2
  dropout: 0.12
  evaluations: 10
