# docs/senses.md describes each stage.
vars:
  - python: env PYTHONPATH=../../src:$PYTHONPATH python
    src: ../../src/yomiwake

stages:
  fetch:
    cmd: ${python} stages/fetch.py
    deps:
      - stages/fetch.py
      - ${src}/corpus/fetch.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/senses/layout.py
      - ${src}/text
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/senses/settings.py
    params: [corpus.path, torahiro]
    outs:
      - out/raw: {persist: true}
  convert:
    cmd: ${python} stages/convert.py
    deps:
      - ${corpus.path}
      - stages/convert.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/senses/layout.py
      - ${src}/senses/wlsp.py
      - ${src}/text
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/senses
    params: [corpus]
    outs: [out/tokens.parquet]
  validate:
    cmd: ${python} stages/validate.py
    deps:
      - out/tokens.parquet
      - stages/validate.py
      - ${src}/corpus
      - ${src}/errors.py
      - ${src}/lexicon/conjugation.py
      - ${src}/lexicon/grammar.py
      - ${src}/params.py
      - ${src}/senses/layout.py
      - ${src}/senses/wlsp.py
      - ${src}/text
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/senses
    params: [corpus.format]
    outs: [out/validation/report, out/validation/passed.json]

  # out/checkpoints is no output, so DVC leaves it for a killed run to resume from.
  train:
    cmd: ${python} stages/train.py
    deps:
      - out/tokens.parquet
      - out/validation/passed.json
      - stages/train.py
      - ${src}/cache.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/locate.py
      - ${src}/params.py
      - ${src}/registry/connection.py
      - ${src}/registry/store.py
      - ${src}/runtime/bundle.py
      - ${src}/runtime/session.py
      - ${src}/senses/dictionary.py
      - ${src}/senses/layout.py
      - ${src}/senses/tagger.py
      - ${src}/senses/vocabulary.py
      - ${src}/senses/windows.py
      - ${src}/senses/wlsp.py
      - ${src}/sources.py
      - ${src}/text/cells.py
      - ${src}/text/lines.py
      - ${src}/text/tables.py
      - ${src}/training/checkpoints.py
      - ${src}/training/options.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/provenance.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/senses/all_words.py
      - ${src}/training/senses/corpus.py
      - ${src}/training/senses/formats.py
      - ${src}/training/senses/network.py
      - ${src}/training/senses/settings.py
      - ${src}/training/senses/stopwatch.py
      - ${src}/training/trainer.py
    params: [all_words]
    outs: [out/trained, out/metrics/training.json]
  export:
    cmd: ${python} stages/export.py
    deps:
      - out/tokens.parquet
      - out/trained
      - stages/export.py
      - ${src}/cache.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/locate.py
      - ${src}/params.py
      - ${src}/registry/connection.py
      - ${src}/registry/store.py
      - ${src}/runtime/bundle.py
      - ${src}/runtime/session.py
      - ${src}/senses
      - ${src}/sources.py
      - ${src}/text
      - ${src}/training/checkpoints.py
      - ${src}/training/options.py
      - ${src}/training/pipeline
      - ${src}/training/senses
      - ${src}/training/trainer.py
    params: [all_words, corpus]
    outs: [out/bundle]
  evaluate:
    cmd: ${python} stages/evaluate.py
    deps:
      - out/bundle
      - out/tokens.parquet
      - stages/evaluate.py
      - ${src}/cache.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/locate.py
      - ${src}/params.py
      - ${src}/registry/connection.py
      - ${src}/registry/store.py
      - ${src}/runtime/bundle.py
      - ${src}/runtime/session.py
      - ${src}/senses
      - ${src}/sources.py
      - ${src}/text
      - ${src}/training/pipeline
      - ${src}/training/senses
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
    deps:
      - stages/configure.py
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/training/pipeline
    params: [preset, "experiments.${preset}"]
    outs:
      - out/preset/experiments.json: {cache: false, persist: true}  # Never restored, as that would not make the link.
  experiment:
    cmd: ${python} stages/experiment.py
    deps:
      - out/preset/encoder
      - out/preset/experiments.json
      - out/tokens.parquet
      - out/validation/passed.json
      - stages/experiment.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/senses/layout.py
      - ${src}/sources.py
      - ${src}/text/cells.py
      - ${src}/text/lines.py
      - ${src}/text/tables.py
      - ${src}/training/checkpoints.py
      - ${src}/training/options.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/provenance.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/senses/per_word
      - ${src}/training/senses/settings.py
      - ${src}/training/senses/stopwatch.py
      - ${src}/training/trainer.py
    params: [preset, "experiments.${preset}"]
    outs: [out/experiments]
  report:
    cmd: ${python} stages/report.py
    deps:
      - out/experiments
      - stages/report.py
      - ${src}/__init__.py
      - ${src}/cache.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/locate.py
      - ${src}/morpheme.py
      - ${src}/params.py
      - ${src}/registry
      - ${src}/runtime/bundle.py
      - ${src}/runtime/session.py
      - ${src}/senses
      - ${src}/sources.py
      - ${src}/text
      - ${src}/training/pipeline
      - ${src}/training/release/tracking.py
      - ${src}/training/senses
    params: [corpus.format, tracking]
    outs: [out/experiments.md, out/metrics/experiments.json]
