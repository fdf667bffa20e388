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
  # The paper's own model: see docs/paper-model.md.
  paper:  # Appendix B: four A100 80GB.
    kind: paper
    corpora: [kwdlc, fuman, wac]
    checkpoint: google/mt5-xl
    max_source_tokens: 128
    max_target_tokens: 512
    pseudo_copies: 1
    total_batch_size: 64
    batch_size: 8
    epochs: 30
    patience: 3
    optimizer: adamw
    learning_rate: 5.0e-4
    schedule: inverse_sqrt
    warmup_steps: 250
    bf16: true
    gradient_checkpointing: true
    device: cuda
    deepspeed: pipelines/deepspeed/zero3.json
    ranks: null  # One for each GPU.
    hostfile: null  # DeepSpeed's list of nodes, to train on more than one.
    export:
      beam: 3
      precision: {cpu: int8, cuda: fp16}
  paper-base:  # One GPU.
    kind: paper
    corpora: [kwdlc, fuman, wac]
    checkpoint: retrieva-jp/t5-base-long
    pseudo_copies: 1
    total_batch_size: 64
    batch_size: 8
    epochs: 30
    patience: 3
    learning_rate: 5.0e-4
    schedule: inverse_sqrt
    warmup_steps: 250
    bf16: true
    device: cuda
    export:
      beam: 3
      precision: {cpu: int8, cuda: fp16}
  paper-cpu: &paper-cpu  # About an hour on two cores.
    kind: paper
    corpora: [kwdlc, fuman, wac]
    architecture: {d_model: 256, d_ff: 768, d_kv: 64, num_heads: 4, num_layers: 3, dropout_rate: 0.0}
    vocabulary_size: 8000
    pseudo_copies: 1
    batch_size: 16
    group_by_length: true
    max_steps: 4000
    eval_steps: 1000
    optimizer: adamw_fused
    learning_rate: 3.0e-3
    adam_beta2: 0.98
    warmup_steps: 200
    bf16: true
    export:
      beam: 3
      precision: {cpu: fp32, cuda: fp32}
    evaluate:
      max_sentences: 500
  paper-cpu-plain:  # The ablation's model without pseudo-data.
    <<: *paper-cpu
    pseudo_copies: 0

tracking:
  uri: sqlite:///mlflow.db  # MLFLOW_TRACKING_URI overrides it.
  experiment: yomiwake
  registered_model: yomiwake

# What `yomiwake promote` asks of a candidate, on dev, besides restoring every sentence.
gate:
  min_agreement: 0.98  # Between ONNX and torch, as the export stage measured it.
  floors:
    kwdlc: {segmentation: 97.5, reading: 96.0, lemma: 97.0, canonical: 95.5}
    wac: {segmentation: 97.0, reading: 95.0}
    kwdlc.nouns: {canonical: 75.0}
  # A loss against the champion in any of these, on any set, refuses the candidate if its p-value is below alpha.
  fields: [segmentation, reading, lemma, canonical, all_tags]
  alpha: 0.01
  max_sentences: null
