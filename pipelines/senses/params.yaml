# docs/sense-training.md describes every section. Paths are relative to this folder.
corpus:
  path: out/raw  # A file or a folder. For CHJ-WLSP, your unmasked copy.
  format: [genji, torahiro]  # Or openchj, chj-wlsp, jsemcor, or table for your own columns. A list names folders of path.
  columns: {}  # For example {form: token, label: sense, document: text, boundary: bos}, or by position: {form: 1}.
  encoding: utf-8
  min_count: null  # Labelled occurrences that make a word a target: by default 500 for chj-wlsp, 40 for jsemcor, else 100.
  max_share: null  # The most that a target's commonest label may cover: by default 1 for chj-wlsp and table, else 0.9.

archives:
  genji:
    repository: togiso/OpenCHJ-Genji
    commit: 4a85a539934bad6b938322ad9bbb169daa7625c6
    folders: [.]
    sha256: 866251c2634bed103089f412b1dad716ace5b1546fb7531a5126c1fa1878bcf1
  torahiro:
    repository: yuho-k/OpenCHJ-Torahiro
    commit: e2be94d6dda847261d59e91e1c1107d87b0a64fb
    folders: [openchj]
    sha256: 6d0229ce7529cb000f4b5277f12971d6ea10af5438d8937f489489d6b8082f96

all_words:
  window: 96
  min_feature_count: 6
  respelled: 0.1
  members: 2
  width: 48
  hidden: 128
  layers: 1
  dropout: 0.15
  feature_dropout: 0.15
  hint_weight: 0.3
  batch_characters: 2048
  epochs: 3
  learning_rate: 0.006
  weight_decay: 0.15
  bf16: true
  seed: 0

# The models that leave one corpus out are like the real one, but for this.
without:
  epochs: 1

tracking:
  uri: sqlite:///mlflow.db  # In the project's root. MLFLOW_TRACKING_URI overrides it.
  experiment: yomiwake-senses
  registered_model: yomiwake-senses

# What `yomiwake promote` asks of a candidate, besides no significant loss on `dev` and `dev.targets`.
gate:
  floors: {}  # For example {dev.targets: {accuracy: 95}}.
