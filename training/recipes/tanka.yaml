# Japanese, by character. Not bundled: train and publish it, then /write model=tanka 春の
corpus: tanka
language: japanese
vocabulary: 2500
model: {embedding: 128, hidden: 256, layers: 1}
training:
  epochs: 10
  batch_tokens: 1024
  learning_rate: 0.004
  weight_decay: 0.2
  dropout: 0.2
  title_rate: 0
  keyword_rate: 0
  evaluations: 10
