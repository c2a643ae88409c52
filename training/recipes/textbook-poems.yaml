# The textbook Chinese model, as a baseline: punctuated text through a plain LSTM.
corpus: tang-song
vocabulary: 3000
model: {plain: true, embedding: 128, hidden: 128, layers: 2}
training:
  epochs: 10
  batch_texts: 64
  learning_rate: 0.002
  decay_per_epoch: 0.97
  clip: 5
  matrix_optimizer: adam
