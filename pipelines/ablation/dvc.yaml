# Tables 1 to 4 of the paper. It reads the main pipeline's data: see docs/paper-model.md.
vars:
  - ../../params.yaml
  - python: env PYTHONPATH=src:$PYTHONPATH python
    src: src/yomiwake

stages:
  configure:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} stages/configure.py --model ${item} --out out/ablation/${item}
      deps:
        - stages/configure.py
        - ${src}/errors.py
        - ${src}/params.py
        - ${src}/training/pipeline
      params: ["models.${item}"]
      outs:
        - out/ablation/${item}/preset/training.json: {cache: false, persist: true}

  encode:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} stages/encode.py --model ${item} --out out/ablation/${item}
      deps:
        - out/ablation/${item}/preset/checkpoint
        - out/ablation/${item}/preset/training.json
        - out/corpus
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
      outs:
        - out/ablation/${item}/examples
        - out/ablation/${item}/examples.json

  train-first-part:
    wdir: ../..
    cmd: ${python} pipelines/ablation/first_part.py
    deps:
      - out/ablation/${ablation.presets.plain}/examples
      - out/ablation/${ablation.presets.plain}/preset/checkpoint
      - out/ablation/${ablation.presets.plain}/preset/training.json
      - out/ablation/${ablation.presets.pseudo}/preset/training.json
      - pipelines/ablation/first_part.py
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
      - ${src}/training/paper/learner.py
      - ${src}/training/paper/model.py
      - ${src}/training/paper/sequences.py
      - ${src}/training/paper/settings.py
      - ${src}/training/paper/vocabulary.py
      - ${src}/training/pipeline/presets.py
      - ${src}/training/pipeline/stage.py
      - ${src}/training/trainer.py
    outs: [out/ablation/first-part]

  train:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} pipelines/ablation/finish.py --model ${item} --out out/ablation/${item}
      deps:
        - out/ablation/${item}/examples
        - out/ablation/first-part
        - out/ablation/${item}/preset/checkpoint
        - out/ablation/${item}/preset/deepspeed
        - out/ablation/${item}/preset/hostfile
        - out/ablation/${item}/preset/training.json
        - pipelines/ablation/finish.py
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
        - ${src}/training/paper/sequences.py
        - ${src}/training/paper/settings.py
        - ${src}/training/paper/vocabulary.py
        - ${src}/training/paper/worker.py
        - ${src}/training/pipeline/presets.py
        - ${src}/training/pipeline/stage.py
        - ${src}/training/trainer.py
      outs: ["out/ablation/${item}/trained"]

  export:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} stages/export.py --model ${item} --out out/ablation/${item}
      deps:
        - out/ablation/${item}/examples
        - out/ablation/${item}/trained
        - out/corpus
        - stages/export.py
        - ${src}/annotation.py
        - ${src}/arrays.py
        - ${src}/batching.py
        - ${src}/cache.py
        - ${src}/corpus
        - ${src}/engines/paper
        - ${src}/errors.py
        - ${src}/evaluation/judge.py
        - ${src}/evaluation/scores.py
        - ${src}/lexicon
        - ${src}/morpheme.py
        - ${src}/params.py
        - ${src}/runtime
        - ${src}/sources.py
        - ${src}/text
        - ${src}/training/onnx_graph.py
        - ${src}/training/options.py
        - ${src}/training/paper
        - ${src}/training/pipeline
      params: ["models.${item}"]
      outs: ["out/ablation/${item}/bundle"]

  score:
    foreach:
      proposed: out/ablation/${ablation.presets.plain}/bundle
      fsd: out/ablation/${ablation.presets.plain}/bundle
      fsd-dpd: out/ablation/${ablation.presets.pseudo}/bundle
      listed: out/ablation/${ablation.presets.pseudo}/bundle
      mecab: src/yomiwake/lexicon/jumandic.py
    do:
      wdir: ../..
      cmd: ${python} pipelines/ablation/score.py --model ${key}
      deps:
        - ${item}
        - out/corpus
        - out/pseudo
        - pipelines/ablation/score.py
        - ${src}/annotation.py
        - ${src}/arrays.py
        - ${src}/batching.py
        - ${src}/cache.py
        - ${src}/corpus
        - ${src}/editions.py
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
        - ${src}/training/pipeline
      params: [ablation]
      outs: ["out/ablation/scores/${key}.json"]

  tables:
    wdir: ../..
    cmd: ${python} pipelines/ablation/tables.py
    deps:
      - out/ablation/${ablation.presets.pseudo}/examples.json
      - out/ablation/scores
      - pipelines/ablation/published.json
      - pipelines/ablation/tables.py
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
    params: [ablation]
    outs:
      - docs/ablation.md: {cache: false}
