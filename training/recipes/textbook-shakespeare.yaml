# The textbook word model, as a baseline. Nothing holds it back from learning its text by heart.
corpus: shakespeare
language: english
tokenizer: word
vocabulary: 6000
model: {plain: true, embedding: 128, hidden: 256, layers: 1}
training:
  epochs: 10
  window: 32
  batch_texts: 32
  learning_rate: 0.002
  decay_per_epoch: 1
  clip: 5
  matrix_optimizer: adam
  evaluations: 10
