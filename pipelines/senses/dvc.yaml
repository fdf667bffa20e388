# docs/sense-training.md describes each stage.
vars:
  - python: env PYTHONPATH=../../src:$PYTHONPATH python

stages:
  # For each script, a digest of the code that it runs. Its stage depends on that, so a comment reruns nothing else.
  code:
    cmd: ${python} -m yomiwake.training.pipeline.code stages out/code
    deps: [../../src, stages]
    outs: [out/code]

  fetch:
    cmd: ${python} stages/fetch.py
    deps: [out/code/fetch]
    params: [corpus.path, corpus.format, archives]
    outs:
      - out/raw: {persist: true}
  convert:
    cmd: ${python} stages/convert.py
    deps: [out/code/convert, "${corpus.path}"]
    params: [corpus]
    outs: [out/tokens.parquet]
  validate:
    cmd: ${python} stages/validate.py
    deps: [out/code/validate, out/tokens.parquet]
    params: [corpus.format]
    outs: [out/validation/report, out/validation/passed.json]

  # out/checkpoints is no output, so DVC leaves it for a killed run to resume from.
  train:
    cmd: ${python} stages/train.py
    deps: [out/code/train, out/tokens.parquet, out/validation/passed.json]
    params: [all_words, corpus]
    outs: [out/trained, out/metrics/training.json]
  train_without:
    cmd: ${python} stages/train_without.py
    deps: [out/code/train_without, out/tokens.parquet, out/validation/passed.json]
    params: [all_words, corpus, without]
    outs: [out/trained_without]
  export:
    cmd: ${python} stages/export.py
    deps: [out/code/export, out/tokens.parquet, out/trained, out/trained_without]
    params: [all_words, corpus]
    outs: [out/bundle, out/without]
  evaluate:
    cmd: ${python} stages/evaluate.py
    deps: [out/code/evaluate, out/bundle, out/without, out/tokens.parquet]
    params: [corpus.format]
    outs: [out/all_words.md, out/metrics/all_words.json]
  register:
    cmd: ${python} stages/register.py
    always_changed: true  # DVC sees neither MLFLOW_TRACKING_URI nor the store. The script skips what is already there.
    deps:
      - out/all_words.md
      - out/bundle
      - out/metrics/all_words.json
      - out/metrics/training.json
      - out/trained/curves.json
    outs:
      - out/registered.json: {cache: false, persist: true}
