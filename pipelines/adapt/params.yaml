# Paths are relative to this folder. Each may be a file or a folder.
adapt:
  model: ../../src/yomiwake/model  # The parent's bundle. `yomiwake pull` copies a registered one into a folder.
  corrections: ../../examples/mahjong/corrections.txt
  text: ../../examples/mahjong/text.txt  # Unlabelled text of the field. Without any, name the corrections again.
  steps: null  # By the number of sentences.
  seed: 0

# Labelled files on which the adapted model and its parent are scored.
sets:
  held_out: ../../examples/mahjong/held-out.txt
  ordinary: ../../examples/mahjong/ordinary.txt

tracking:
  uri: sqlite:///mlflow.db  # In the project's root. MLFLOW_TRACKING_URI overrides it.
  experiment: yomiwake-adapt
  registered_model: yomiwake
