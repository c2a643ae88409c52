# The bundled Chinese model. Minutes on a GPU; on a CPU, give it --minutes and a smaller batch.
corpus: tang-song
vocabulary: 6000
styles: [tang, song]
model:
  embedding: 384
  hidden: 448
  layers: 2
  feedforward: 768
training:
  epochs: 24
  batch_tokens: 32768
  learning_rate: 0.005
  matrix_optimizer: muon
  weight_decay: 0.25
  dropout: 0.1
  token_dropout: 0.02
  weight_dropout: 0.1
  mix: {main: 1, later: 1, long: 0.6, fragment: 0.5, free: 0.2, epigraph: 0.3, couplet: 0.4}
  final_mix: {main: 1, later: 0.5, long: 0.1, fragment: 0.1, free: 0.03, epigraph: 0.2, couplet: 0.25}
  final_share: 0.2
  style_rate: 0.4
  evaluations: 8
