# The textbook lyrics model, as a baseline: it learns four lines by heart.
corpus: four-lines
language: korean
tokenizer: word
model: {plain: true, cell: rnn, embedding: 10, hidden: 32, layers: 1}
training:
  epochs: 300
  batch_texts: 1
  learning_rate: 0.01
  decay_per_epoch: 1
  matrix_optimizer: adam
  evaluations: 5
