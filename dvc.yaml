# docs/pipeline.md describes each stage. PYTHONPATH makes a queued or temporary experiment import its own snapshot.
vars:
  - python: env PYTHONPATH=src:$PYTHONPATH python
    src: src/yomiwake

stages:
  fetch:
    cmd: ${python} stages/fetch.py
    deps:
      - stages/fetch.py
      - ${src}/corpus/fetch.py
      - ${src}/corpus/settings.py
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
    params: [corpora, pronounced, unlabelled]
    outs:
      - out/raw: {persist: true}  # A corpus whose content is right is not downloaded again.

  convert:
    foreach: ${corpora}
    do:
      cmd: ${python} stages/convert.py --corpus ${key}
      deps:
        - ${item.path}
        - stages/convert.py
        - ${src}/annotation.py
        - ${src}/arrays.py
        - ${src}/cache.py
        - ${src}/corpus
        - ${src}/errors.py
        - ${src}/lexicon
        - ${src}/params.py
        - ${src}/sources.py
        - ${src}/text/fit.py
        - ${src}/text/kana.py
        - ${src}/training/pipeline/presets.py
        - ${src}/training/pipeline/stage.py
      params: ["corpora.${key}", data]
      outs:
        - out/corpus/${key}.parquet
        - out/corpus/${key}.whole.parquet

  extract:
    cmd: ${python} stages/extract.py
    deps:
      - out/raw
      - stages/extract.py
      - ${src}/annotation.py
      - ${src}/corpus
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/text/kana.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
    params: [pronounced, unlabelled, data]
    outs: [out/texts]

  validate:
    cmd: ${python} stages/validate.py
    deps:
      - out/corpus
      - out/texts
      - stages/validate.py
      - ${src}/annotation.py
      - ${src}/corpus
      - ${src}/errors.py
      - ${src}/lexicon/conjugation.py
      - ${src}/lexicon/grammar.py
      - ${src}/params.py
      - ${src}/text/kana.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
    params: [corpora, pronounced, data, validation]
    outs: [out/validation/report, out/validation/passed.json]

  respell:
    cmd: ${python} stages/respell.py
    deps:
      - out/corpus
      - out/validation/passed.json
      - stages/respell.py
      - ${src}/annotation.py
      - ${src}/arrays.py
      - ${src}/cache.py
      - ${src}/corpus
      - ${src}/errors.py
      - ${src}/lexicon
      - ${src}/params.py
      - ${src}/sources.py
      - ${src}/text/fit.py
      - ${src}/text/kana.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
    params: [corpora, pseudo]
    outs: [out/pseudo]

  # This file cannot look inside the chosen preset. So the stage puts its training settings in a file, and beside that
  # a symbolic link to each path that they name. DVC follows the links, and hashes the files themselves.
  configure:
    cmd: ${python} stages/configure.py
    deps:
      - stages/configure.py
      - ${src}/errors.py
      - ${src}/params.py
      - ${src}/training/pipeline
    params: [model, "models.${model}"]
    outs:
      - out/preset/training.json: {cache: false, persist: true}  # Never restored, as that would not make the links.

  # Each kind of model has its own two stages, so that work on one never retrains the other. Those of the kind that
  # was not chosen only write placeholders.
  encode-compact:
    cmd: ${python} stages/encode.py --kind compact
    deps:
      - out/corpus
      - out/preset/data.marked
      - out/preset/data.rehearsal
      - out/preset/data.word_vectors.encoder
      - out/preset/training.json
      - out/pseudo
      - out/texts
      - out/validation/passed.json
      - stages/encode.py
      - ${src}/annotation.py
      - ${src}/arrays.py
      - ${src}/batching.py
      - ${src}/cache.py
      - ${src}/corpus
      - ${src}/editions.py
      - ${src}/engines/compact
      - ${src}/errors.py
      - ${src}/evaluation/pronunciation.py
      - ${src}/exclusive.py
      - ${src}/formats/marked.py
      - ${src}/lexicon
      - ${src}/morpheme.py
      - ${src}/params.py
      - ${src}/readings
      - ${src}/runtime
      - ${src}/sources.py
      - ${src}/text
      - ${src}/training/compact
      - ${src}/training/pipeline
    outs: [out/compact/examples, out/compact/examples.json]

  # The checkpoints are no output, so DVC leaves them for a killed run to resume from.
  train-compact:
    cmd: ${python} stages/train.py --kind compact
    deps:
      - out/compact/examples
      - out/preset/training.json
      - stages/train.py
      - ${src}/arrays.py
      - ${src}/cache.py
      - ${src}/editions.py
      - ${src}/engines/compact/analysers
      - ${src}/engines/compact/batch.py
      - ${src}/engines/compact/candidates
      - ${src}/engines/compact/decoding/network.py
      - ${src}/engines/compact/design.py
      - ${src}/engines/compact/features
      - ${src}/engines/compact/hashing.py
      - ${src}/engines/compact/learned_tables.py
      - ${src}/engines/compact/scripts.py
      - ${src}/errors.py
      - ${src}/exclusive.py
      - ${src}/lexicon/audit.py
      - ${src}/lexicon/columns.py
      - ${src}/lexicon/conjugation.py
      - ${src}/lexicon/entry.py
      - ${src}/lexicon/haqumei.py
      - ${src}/lexicon/jumandic.py
      - ${src}/lexicon/okurigana.py
      - ${src}/lexicon/sudachi.py
      - ${src}/lexicon/sudachi_words.py
      - ${src}/lexicon/table.py
      - ${src}/lexicon/trie.py
      - ${src}/morpheme.py
      - ${src}/params.py
      - ${src}/runtime/bundle.py
      - ${src}/runtime/session.py
      - ${src}/sources.py
      - ${src}/text/fit.py
      - ${src}/text/kana.py
      - ${src}/text/links.py
      - ${src}/text/pieces.py
      - ${src}/text/restore.py
      - ${src}/text/spelling.py
      - ${src}/training/checkpoints.py
      - ${src}/training/compact/examples.py
      - ${src}/training/compact/learning.py
      - ${src}/training/compact/model.py
      - ${src}/training/compact/muon.py
      - ${src}/training/compact/recipe.py
      - ${src}/training/options.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/recipe.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/trainer.py
    outs: [out/compact/trained]

  encode-paper:
    cmd: ${python} stages/encode.py --kind paper
    deps:
      - out/corpus
      - out/preset/checkpoint
      - out/preset/training.json
      - out/pseudo
      - out/texts
      - out/validation/passed.json
      - stages/encode.py
      - ${src}/annotation.py
      - ${src}/corpus
      - ${src}/engines/paper/lines.py
      - ${src}/engines/paper/vocabulary.py
      - ${src}/errors.py
      - ${src}/lexicon/entry.py
      - ${src}/params.py
      - ${src}/text/kana.py
      - ${src}/training/options.py
      - ${src}/training/paper
      - ${src}/training/pipeline
    outs: [out/paper/examples, out/paper/examples.json]

  train-paper:
    cmd: ${python} stages/train.py --kind paper
    deps:
      - out/paper/examples
      - out/preset/checkpoint
      - out/preset/deepspeed
      - out/preset/hostfile
      - out/preset/training.json
      - stages/train.py
      - ${src}/annotation.py
      - ${src}/arrays.py
      - ${src}/cache.py
      - ${src}/engines/paper/lines.py
      - ${src}/engines/paper/vocabulary.py
      - ${src}/errors.py
      - ${src}/lexicon/audit.py
      - ${src}/lexicon/columns.py
      - ${src}/lexicon/entry.py
      - ${src}/lexicon/jumandic.py
      - ${src}/lexicon/sudachi.py
      - ${src}/lexicon/table.py
      - ${src}/lexicon/trie.py
      - ${src}/params.py
      - ${src}/sources.py
      - ${src}/text/fit.py
      - ${src}/text/kana.py
      - ${src}/training/checkpoints.py
      - ${src}/training/options.py
      - ${src}/training/paper/course.py
      - ${src}/training/paper/examples.py
      - ${src}/training/paper/excerpts.py
      - ${src}/training/paper/launch.py
      - ${src}/training/paper/learner.py
      - ${src}/training/paper/model.py
      - ${src}/training/paper/recipe.py
      - ${src}/training/paper/sequences.py
      - ${src}/training/paper/settings.py
      - ${src}/training/paper/vocabulary.py
      - ${src}/training/paper/worker.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/recipe.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/trainer.py
    outs: [out/paper/trained]

  export:
    cmd: ${python} stages/export.py
    deps:
      - out/compact/examples
      - out/compact/trained
      - out/corpus
      - out/paper/examples
      - out/paper/trained
      - out/pseudo
      - out/texts
      - stages/export.py
      - ${src}/annotation.py
      - ${src}/arrays.py
      - ${src}/batching.py
      - ${src}/cache.py
      - ${src}/corpus
      - ${src}/editions.py
      - ${src}/engines/compact
      - ${src}/engines/paper
      - ${src}/errors.py
      - ${src}/evaluation/judge.py
      - ${src}/evaluation/scores.py
      - ${src}/exclusive.py
      - ${src}/lexicon
      - ${src}/morpheme.py
      - ${src}/params.py
      - ${src}/resources.py
      - ${src}/runtime
      - ${src}/sources.py
      - ${src}/text
      - ${src}/training/checkpoints.py
      - ${src}/training/compact
      - ${src}/training/onnx_graph.py
      - ${src}/training/options.py
      - ${src}/training/paper
      - ${src}/training/pipeline
      - ${src}/training/trainer.py
    params: [model, "models.${model}"]
    outs: [out/bundle]

  evaluate:
    cmd: ${python} stages/evaluate.py
    deps:
      - out/bundle
      - out/compact/trained
      - out/corpus
      - out/paper/trained
      - out/pseudo
      - out/texts
      - stages/evaluate.py
      - ${src}/analysis.py
      - ${src}/analyzer.py
      - ${src}/annotation.py
      - ${src}/arrays.py
      - ${src}/batching.py
      - ${src}/cache.py
      - ${src}/corpus
      - ${src}/editions.py
      - ${src}/engines/compact
      - ${src}/engines/load.py
      - ${src}/engines/paper
      - ${src}/errors.py
      - ${src}/evaluation
      - ${src}/exclusive.py
      - ${src}/ids
      - ${src}/lexicon
      - ${src}/locate.py
      - ${src}/morpheme.py
      - ${src}/params.py
      - ${src}/readings
      - ${src}/registry/connection.py
      - ${src}/registry/store.py
      - ${src}/resources.py
      - ${src}/runtime
      - ${src}/sources.py
      - ${src}/spellings
      - ${src}/text
      - ${src}/training/pipeline
    params: [corpora, model, "models.${model}"]
    outs:
      - out/evaluation/metrics.json
      - out/evaluation/plots
      - out/evaluation/report.html
    metrics: [out/evaluation/dev.json, out/evaluation/test.json]

  register:
    cmd: ${python} stages/register.py
    always_changed: true  # DVC sees neither MLFLOW_TRACKING_URI nor the store. The script skips what is already there.
    deps:
      - out/bundle
      - out/evaluation/metrics.json
      - out/evaluation/report.html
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
