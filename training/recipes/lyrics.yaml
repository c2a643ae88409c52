# Korean. There is little verse, so grammar comes from chat and novels, and the last pass is lyrical.
corpus: korean
language: korean
vocabulary: 1600
styles: [verse, chat]
model: {embedding: 256, hidden: 448, layers: 2, feedforward: 384}
training:
  epochs: 17
  batch_tokens: 12288
  learning_rate: 0.008
  matrix_optimizer: muon
  weight_decay: 0.5
  dropout: 0.24
  token_dropout: 0.1
  weight_dropout: 0.3
  mix: {main: 2.5, chat: 0.8, novel: 1}
  final_mix: {main: 2.5, chat: 0.7, novel: 0.6}
  final_share: 0.1
  title_rate: 0
  keyword_rate: 0.3
  style_rate: 0.9
  evaluations: 8
