# docs/senses.md describes every section. Paths are relative to this folder.
corpus:
  path: out/raw/torahiro  # A file or a folder. For CHJ-WLSP, your unmasked copy.
  format: torahiro  # torahiro, openchj, chj-wlsp, or table for your own columns.
  columns: {}  # For example {form: token, label: sense, document: text, boundary: bos}, or by position: {form: 1}.
  encoding: utf-8
  min_count: null  # Labelled occurrences that make a word a target: by default 500 for chj-wlsp, else 100.
  max_share: null  # The most that a target's commonest label may cover: by default 0.9 for torahiro and openchj, else 1.

torahiro:
  repository: yuho-k/OpenCHJ-Torahiro
  commit: e2be94d6dda847261d59e91e1c1107d87b0a64fb
  folders: [openchj]
  sha256: 6d0229ce7529cb000f4b5277f12971d6ea10af5438d8937f489489d6b8082f96

all_words:
  window: 64
  min_feature_count: 3
  members: 5
  width: 96
  hidden: 128
  layers: 1
  dropout: 0.3
  feature_dropout: 0.3
  hint_weight: 0.3
  batch_tokens: 768
  epochs: 8
  learning_rate: 0.005
  weight_decay: 0.3
  seed: 0

# Which of `experiments` to run.
preset: small

experiments:
  small:  # Sized for one CPU core.
    encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    layers: 3
    max_words: 10
    max_instances: 400
    context_words: 4
    optimizer: adamw_fused
    epochs: 6
    learning_rate: 0.0003
    batch_size: 32
    bf16: true
    grid:
      epochs: [2, 4, 6]
      learning_rates: [0.0001, 0.0003, 0.001]
    seed: 0
  paper:  # Wants a GPU.
    encoder: tohoku-nlp/bert-base-japanese-v2  # docs/senses.md says why this one.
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
  registered_model: yomiwake-senses

# What `yomiwake promote` asks of a candidate, besides no significant loss on `dev` and `dev.targets`.
gate:
  floors: {}  # For example {dev.targets: {accuracy: 95}}.
