# docs/accent.md describes these stages.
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
    params: [corpus]
    outs:
      - out/raw: {persist: true}
      - out/corpus.parquet
  validate:
    cmd: ${python} stages/validate.py
    deps: [out/code/validate, out/corpus.parquet]
    outs: [out/validation/report, out/validation/passed.json]
  train:
    cmd: ${python} stages/train.py
    deps: [out/code/train, out/corpus.parquet, out/validation/passed.json, "${analyser}"]
    params: [training]
    outs: [out/trained]
  export:
    cmd: ${python} stages/export.py
    deps: [out/code/export, out/corpus.parquet, out/trained]
    outs: [out/bundle]
  evaluate:
    cmd: ${python} stages/evaluate.py
    deps: [out/code/evaluate, out/corpus.parquet, out/bundle, "${analyser}"]
    metrics: [out/scores.json]
  track:
    cmd: ${python} stages/track.py
    deps: [out/code/track, out/bundle, out/scores.json]
    params: [tracking]
    outs: [out/run.json]
