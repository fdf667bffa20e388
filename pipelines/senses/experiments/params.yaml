# docs/sense-experiments.md describes every section. Paths are relative to this folder.
corpus:  # As in ../params.yaml. For the paper's own corpus: your unmasked copy, in the format chj-wlsp.
  path: out/raw/jsemcor
  format: jsemcor
  columns: {}
  encoding: utf-8
  min_count: null
  max_share: null

archives:
  jsemcor:
    repository: bond-lab/jsemcor
    commit: 1a60f1d1b8b76394f79e37275d636ebebf556030
    folders: [data, README.md]
    sha256: 6a92f2c93facfd2f43981b2af20462c6039bef6d28f3ca4d8fc5e6a3d914d32e

# Which of `experiments` to run.
preset: cpu

experiments:
  cpu:  # About an hour of one core.
    encoder: FacebookAI/xlm-roberta-base
    context_words: 6
    test: documents
    optimizer: adamw
    epochs: 2
    learning_rate: 0.00002
    head_learning_rate: 0.01
    batch_size: 16
    bf16: true
    grid:
      epochs: [1, 2]
      learning_rates: [0.000005, 0.00002, 0.00008]
    seed: 0
  paper:  # Wants a GPU.
    encoder: tohoku-nlp/bert-base-japanese-v2  # docs/sense-experiments.md says why this one.
    optimizer: sgd
    epochs: 10
    learning_rate: 0.0001
    batch_size: 1  # The paper gives none.
    grid:
      epochs: [10, 20, 30]
      learning_rates: [0.00001, 0.0001, 0.001]
    seed: 0

tracking:
  uri: sqlite:///mlflow.db  # In the project's root. MLFLOW_TRACKING_URI overrides it.
  experiment: yomiwake-senses
