# Toneless pinyin, by letter. Scores are those of the everyday sentences.
corpus: pinyin
language: pinyin
styles: [everyday]
model: {embedding: 96, hidden: 320, layers: 1, feedforward: 192}
training:
  epochs: 5
  batch_tokens: 4096
  learning_rate: 0.005
  matrix_optimizer: muon
  dropout: 0.05
  mix: {main: 1, wiki: 0.1}
  title_rate: 0
  keyword_rate: 0
  style_rate: 1
  evaluations: 10
