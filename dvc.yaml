# docs/pipeline.md describes each stage. PYTHONPATH makes a queued or temporary experiment import its own snapshot.
vars:
  - python: env PYTHONPATH=src:$PYTHONPATH python

stages:
  # For each script, a digest of the code that it runs. Its stage depends on that, so a comment reruns nothing else.
  code:
    cmd: ${python} -m yomiwake.training.pipeline.code stages out/code
    deps: [src, stages]
    outs: [out/code]

  fetch:
    cmd: ${python} stages/fetch.py
    deps: [out/code/fetch]
    params: [corpora, pronounced, unlabelled]
    outs:
      - out/raw: {persist: true}  # A corpus whose content is right is not downloaded again.

  convert:
    foreach: ${corpora}
    do:
      cmd: ${python} stages/convert.py --corpus ${key}
      deps: [out/code/convert, "${item.path}"]
      params: ["corpora.${key}", data]
      outs:
        - out/corpus/${key}.parquet
        - out/corpus/${key}.whole.parquet

  extract:
    cmd: ${python} stages/extract.py
    deps: [out/code/extract, out/raw]
    params: [pronounced, unlabelled, data]
    outs: [out/texts]

  validate:
    cmd: ${python} stages/validate.py
    deps: [out/code/validate, out/corpus, out/texts]
    params: [corpora, pronounced, data, validation]
    outs: [out/validation/report, out/validation/passed.json]

  respell:
    cmd: ${python} stages/respell.py
    deps: [out/code/respell, out/corpus, out/validation/passed.json]
    params: [corpora, pseudo]
    outs: [out/pseudo]

  phrasebook:
    cmd: ${python} stages/phrasebook.py
    deps: [out/code/phrasebook]
    params: [jmdict]
    outs: [out/phrasebook.xz]

  # This file cannot look inside the chosen preset. So the stage puts its training settings in a file, and beside that
  # a symbolic link to each path that they name. DVC follows the links, and hashes the files themselves. It cannot
  # store a link, so git tracks them.
  configure:
    cmd: ${python} stages/configure.py
    deps: [out/code/configure]
    params: [model, "models.${model}"]
    outs:
      - out/preset/training.json: {persist: true}  # Never taken from an earlier run, which would not make the links.

  # Each kind of model has its own two stages, so that work on one never retrains the other. Those of the kind that
  # was not chosen only write placeholders.
  encode-compact:
    cmd: ${python} stages/encode.py --kind compact
    deps:
      - out/code/encode-compact
      - out/corpus
      - out/phrasebook.xz
      - out/preset/data.marked
      - out/preset/data.rehearsal
      - out/preset/data.word_vectors.encoder
      - out/preset/training.json
      - out/pseudo
      - out/texts
      - out/validation/passed.json
    outs: [out/compact/examples, out/compact/examples.json]

  # The checkpoints are no output, so DVC leaves them for a killed run to resume from.
  # glibc would hand each step's tensors back to the system, which makes a step a third slower.
  train-compact:
    cmd: env MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=2000000000 ${python} stages/train.py --kind compact
    deps: [out/code/train-compact, out/compact/examples, out/preset/training.json]
    outs: [out/compact/trained]

  encode-paper:
    cmd: ${python} stages/encode.py --kind paper
    deps:
      - out/code/encode-paper
      - out/corpus
      - out/preset/checkpoint
      - out/preset/training.json
      - out/pseudo
      - out/texts
      - out/validation/passed.json
    outs: [out/paper/examples, out/paper/examples.json]

  train-paper:
    cmd: ${python} stages/train.py --kind paper
    deps:
      - out/code/train-paper
      - out/paper/examples
      - out/preset/checkpoint
      - out/preset/deepspeed
      - out/preset/hostfile
      - out/preset/training.json
    outs: [out/paper/trained]

  export:
    cmd: ${python} stages/export.py
    deps:
      - out/code/export
      - out/compact/examples
      - out/compact/trained
      - out/corpus
      - out/paper/examples
      - out/paper/trained
      - out/pseudo
      - out/texts
    params: [model, "models.${model}"]
    outs: [out/bundle]

  evaluate:
    cmd: ${python} stages/evaluate.py
    deps: [out/code/evaluate, out/bundle, out/compact/trained, out/corpus, out/paper/trained, out/pseudo, out/texts]
    params: [corpora, model, "models.${model}"]
    outs:
      - out/evaluation/metrics.json
      - out/evaluation/plots
      - out/evaluation/report.html
    metrics: [out/evaluation/dev.json, out/evaluation/test.json]

  register:
    cmd: ${python} stages/register.py
    always_changed: true  # DVC sees neither MLFLOW_TRACKING_URI nor the store. The script skips what is already there.
    deps: [out/bundle, out/evaluation/metrics.json, out/evaluation/report.html]
    outs:
      - out/registered.json: {cache: false, persist: true}

plots:
  - Loss:
      x: step
      y:
        out/evaluation/plots/loss.json: loss
        out/evaluation/plots/dev_loss.json: loss
  - Canonical form by set:
      template: bar_horizontal
      x: canonical
      y: {out/evaluation/plots/scores.json: set}
  - Reliability on dev:
      x: confidence
      y: {out/evaluation/plots/reliability.json: accuracy}
