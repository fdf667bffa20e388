# The paper's experiments: see docs/sense-experiments.md. They take too long to rerun for each release, so no lock is kept.
vars:
  - python: env PYTHONPATH=../../../src:$PYTHONPATH python

stages:
  # For each script, a digest of the code that it runs. Its stage depends on that, so a comment reruns nothing else.
  code:
    cmd: ${python} -m yomiwake.training.pipeline.code ../stages out/code
    deps: [../../../src, ../stages]
    outs: [out/code]

  fetch:
    cmd: ${python} ../stages/fetch.py
    deps: [out/code/fetch]
    params: [corpus.path, corpus.format, archives]
    outs:
      - out/raw: {persist: true}
  convert:
    cmd: ${python} ../stages/convert.py
    deps: [out/code/convert, "${corpus.path}"]
    params: [corpus]
    outs: [out/tokens.parquet]
  validate:
    cmd: ${python} ../stages/validate.py
    deps: [out/code/validate, out/tokens.parquet]
    params: [corpus.format]
    outs: [out/validation/report, out/validation/passed.json]

  configure:
    cmd: ${python} ../stages/configure.py
    deps: [out/code/configure]
    params: [preset, "experiments.${preset}"]
    outs:
      - out/preset/experiments.json: {cache: false, persist: true}  # Never restored, as that would not make the link.
  experiment:
    cmd: ${python} ../stages/experiment.py
    deps:
      - out/code/experiment
      - out/preset/encoder
      - out/preset/experiments.json
      - out/tokens.parquet
      - out/validation/passed.json
    params: [preset, "experiments.${preset}"]
    outs: [out/experiments]
  report:
    cmd: ${python} ../stages/report.py
    deps: [out/code/report, out/experiments]
    params: [corpus.format, tracking]
    outs: [out/experiments.md, out/metrics/experiments.json]
