# docs/senses.md describes each stage.
vars:
  - src: ../../src/yomiwake

stages:
  fetch:
    cmd: python stages/fetch.py
    deps:
      - stages/fetch.py
      - ${src}/corpus/fetch.py
    params: [corpus.path, torahiro]
    outs:
      - out/raw: {persist: true}
  convert:
    cmd: python stages/convert.py
    deps:
      - ${corpus.path}
      - stages/convert.py
      - ${src}/senses/layout.py
      - ${src}/senses/wlsp.py
      - ${src}/tables.py
      - ${src}/training/senses/corpus.py
      - ${src}/training/senses/formats.py
    params: [corpus]
    outs: [out/tokens.parquet]
  validate:
    cmd: python stages/validate.py
    deps:
      - out/tokens.parquet
      - stages/validate.py
      - ${src}/training/senses/checks.py
    params: [corpus.format]
    outs: [out/validation/report]
    metrics: [out/validation/passed.json]

  # out/checkpoints is no output, so DVC leaves it for a killed run to resume from.
  train:
    cmd: python stages/train.py
    deps:
      - out/tokens.parquet
      - out/validation/passed.json
      - stages/train.py
      - ${src}/senses/dictionary.py
      - ${src}/senses/vocabulary.py
      - ${src}/senses/windows.py
      - ${src}/training/options.py
      - ${src}/training/senses/all_words.py
      - ${src}/training/senses/network.py
      - ${src}/training/trainer.py
    params: [all_words]
    outs: [out/trained]
    metrics: [out/metrics/training.json]
  export:
    cmd: python stages/export.py
    deps:
      - out/tokens.parquet
      - out/trained
      - stages/export.py
      - ${src}/training/senses/export.py
      - ${src}/training/senses/formats.py
      - ${src}/training/senses/network.py
    params: [all_words, corpus]
    outs: [out/bundle]
  evaluate:
    cmd: python stages/evaluate.py
    deps:
      - out/bundle
      - out/tokens.parquet
      - stages/evaluate.py
      - ${src}/senses/tagger.py
      - ${src}/training/senses/baselines.py
      - ${src}/training/senses/evaluation.py
      - ${src}/training/senses/report.py
      - ${src}/training/senses/scores.py
    params: [corpus.format]
    outs: [out/all_words.md]
    metrics: [out/metrics/all_words.json]
  register:
    cmd: python stages/register.py
    deps:
      - out/all_words.md
      - out/bundle
      - out/metrics/all_words.json
      - out/metrics/training.json
      - out/trained/curves.json
      - stages/register.py
      - ${src}/senses/pyfunc.py
    params: [tracking]
    outs:
      - out/registered.json: {cache: false}

  experiment:
    cmd: python stages/experiment.py
    deps:
      - out/tokens.parquet
      - out/validation/passed.json
      - stages/experiment.py
      - ${src}/training/options.py
      - ${src}/training/senses/per_word
      - ${src}/training/trainer.py
    params: [preset, "experiments.${preset}"]
    outs: [out/experiments]
  report:
    cmd: python stages/report.py
    deps:
      - out/experiments
      - stages/report.py
      - ${src}/training/senses/report.py
      - ${src}/training/senses/scores.py
      - ${src}/training/senses/tabulation.py
    params: [corpus.format, tracking]
    outs: [out/experiments.md]
    metrics: [out/metrics/experiments.json]
