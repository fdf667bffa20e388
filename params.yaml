# The preset under `models` that the pipeline trains. docs/pipeline.md describes every section.
model: compact

corpora:
  kwdlc: {}
  fuman: {}
  wac: {}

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
