# By character.
corpus: shakespeare
language: english
model: {embedding: 128, hidden: 384, layers: 2, feedforward: 256}
training:
  epochs: 30
  batch_tokens: 12288
  window: 96
  learning_rate: 0.008
  matrix_optimizer: muon
  weight_decay: 0.8
  dropout: 0.1
  token_dropout: 0.03
  weight_dropout: 0.3
  evaluations: 8
