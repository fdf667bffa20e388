# docs/adapting.md describes these stages.
vars:
  - python: env PYTHONPATH=../../src:$PYTHONPATH python

stages:
  # For each script, a digest of the code that it runs. Its stage depends on that, so a comment reruns nothing else.
  code:
    cmd: ${python} -m yomiwake.training.pipeline.code stages out/code
    deps: [../../src, stages]
    outs: [out/code]

  adapt:
    cmd: ${python} stages/adapt.py
    deps: [out/code/adapt, "${adapt.model}", "${adapt.corrections}", "${adapt.text}"]
    params: [adapt]
    outs: [out/bundle]
  evaluate:
    cmd: ${python} stages/evaluate.py
    deps: [out/code/evaluate, out/bundle, "${adapt.model}", "${sets.held_out}", "${sets.ordinary}"]
    params: [sets]
    outs: [out/scores.json]
  register:
    cmd: ${python} stages/register.py
    always_changed: true  # DVC cannot see the MLflow store.
    deps: [out/bundle, out/scores.json]
    outs:
      - out/registered.json: {cache: false, persist: true}
