# By word. Spaces and line breaks are tokens too.
corpus: shakespeare
language: english
tokenizer: word
vocabulary: 6000
model: {embedding: 96, hidden: 256, layers: 1}
training:
  epochs: 5
  batch_tokens: 2048
  window: 64
  learning_rate: 0.005
  weight_decay: 0.2
  dropout: 0.2
  negatives: 2000
  evaluations: 10
