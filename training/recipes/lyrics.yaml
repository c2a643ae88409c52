# Korean. There is little verse, so grammar comes from chat and novels, and the last pass is lyrical.
corpus: korean
language: korean
vocabulary: 1600
styles: [verse, chat]
model: {embedding: 192, hidden: 384, layers: 1, feedforward: 384}
training:
  epochs: 12
  batch_tokens: 4096
  learning_rate: 0.006
  matrix_optimizer: muon
  weight_decay: 0.25
  dropout: 0.22
  negatives: 1500
  mix: {main: 0.8, chat: 0.8, novel: 1}
  final_mix: {main: 1.5, chat: 0.7, novel: 0.6}
  final_share: 0.1
  title_rate: 0
  keyword_rate: 0.3
  style_rate: 0.9
  evaluations: 10
