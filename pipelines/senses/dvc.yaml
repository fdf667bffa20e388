# docs/senses.md describes each stage.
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
    params: [corpus.path, torahiro]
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
    params: [all_words]
    outs: [out/trained, out/metrics/training.json]
  export:
    cmd: ${python} stages/export.py
    deps: [out/code/export, out/tokens.parquet, out/trained]
    params: [all_words, corpus]
    outs: [out/bundle]
  evaluate:
    cmd: ${python} stages/evaluate.py
    deps: [out/code/evaluate, out/bundle, out/tokens.parquet]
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

  configure:
    cmd: ${python} stages/configure.py
    deps: [out/code/configure]
    params: [preset, "experiments.${preset}"]
    outs:
      - out/preset/experiments.json: {cache: false, persist: true}  # Never restored, as that would not make the link.
  experiment:
    cmd: ${python} stages/experiment.py
    deps:
      - out/code/experiment
      - out/preset/encoder
      - out/preset/experiments.json
      - out/tokens.parquet
      - out/validation/passed.json
    params: [preset, "experiments.${preset}"]
    outs: [out/experiments]
  report:
    cmd: ${python} stages/report.py
    deps: [out/code/report, out/experiments]
    params: [corpus.format, tracking]
    outs: [out/experiments.md, out/metrics/experiments.json]
