# The preset under `models` that the pipeline trains. docs/pipeline.md describes every section.
model: compact

corpora:
  kwdlc:
    path: out/raw/kwdlc
    splits: id/split_for_pas  # id/train.id includes the dev documents.
    github:
      repository: ku-nlp/KWDLC
      commit: c6ae49d29eca4e1134c6676d682adf5ed6a25f5a
      folders: [knp, id]
      sha256: 0b1e8f015273c4b1f739b11a14f9c97b1d5617bc0c66b97629c0b11d3653f76f
    sizes:
      train: {documents: 3915, sentences: 12271}
      dev: {documents: 512, sentences: 1585}
      test: {documents: 700, sentences: 2195}
  fuman:  # For academic research only.
    path: out/raw/fuman
    splits: id/split_for_pas
    github:
      repository: ku-nlp/AnnotatedFKCCorpus
      commit: 495d4f3a2d8fbc8f871a35958cd09904ff0edfee
      folders: [knp, id]
      sha256: f0330b2ea48bf289c365cdedb9923bab05ed0c1a66e1ffdf1f5b73bfa55b9e02
    sizes:
      train: {documents: 454, sentences: 885}
      dev: {documents: 100, sentences: 195}
      test: {documents: 100, sentences: 202}
  wac:
    path: out/raw/wac
    splits: id
    github:
      repository: ku-nlp/WikipediaAnnotatedCorpus
      commit: 7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570
      folders: [knp, id]
      sha256: 1cdacb918b2616669962c98b0f8665121ec406c5bcb18d6168bb706ef638909c
    sizes:
      train: {documents: 3679, sentences: 14684}
      dev: {documents: 100, sentences: 443}
      test: {documents: 200, sentences: 775}
  # Your own KNP or Juman++ files need only a path: see docs/data.md.
  # mine:
  #   path: data/mine

data:
  max_documents: null  # A number keeps only so many documents of each split, for a quick run.

validation:
  min_kana_readings: 0.97
  min_canonical_forms: 0.7

pseudo:
  seed: 0
  copies: 4
  unambiguous_rate: 0.1

models:
  compact:
    kind: compact
    corpora: [kwdlc, wac]
    evaluate:
      max_sentences: null

tracking:
  uri: sqlite:///mlflow.db  # MLFLOW_TRACKING_URI overrides it.
  experiment: yomiwake
  registered_model: yomiwake
