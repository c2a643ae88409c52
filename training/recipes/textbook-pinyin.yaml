# The textbook pinyin model, as a baseline: a plain RNN, with a fifth of its text held out.
corpus: pinyin
language: pinyin
validation_share: 0.2
model: {plain: true, cell: rnn, embedding: 128, hidden: 128, layers: 2}
training:
  epochs: 20
  window: 50
  batch_texts: 32
  learning_rate: 0.001
  decay_per_epoch: 1
  clip: 5
  matrix_optimizer: adam
