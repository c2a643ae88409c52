# Toneless pinyin, by letter. Scores are those of the everyday sentences.
corpus: pinyin
language: pinyin
styles: [everyday]
model: {embedding: 128, hidden: 384, layers: 2, feedforward: 256}
training:
  epochs: 24
  batch_tokens: 16384
  learning_rate: 0.008
  matrix_optimizer: muon
  weight_decay: 0.15
  dropout: 0.08
  weight_dropout: 0.1
  mix: {main: 1, wiki: 0.3}
  final_mix: {main: 1, wiki: 0.05}
  final_share: 0.15
  title_rate: 0
  keyword_rate: 0
  style_rate: 1
  evaluations: 8
