# Tables 1 to 4 of the paper. It reads the main pipeline's data: see docs/paper-model.md.
vars:
  - ../../params.yaml
  - python: env PYTHONPATH=src:$PYTHONPATH python

stages:
  # For each script, a digest of the code that it runs. The main pipeline writes those of its own scripts.
  code:
    wdir: ../..
    cmd: ${python} -m yomiwake.training.pipeline.code pipelines/ablation/stages out/ablation/code
    deps: [src, pipelines/ablation/stages]
    outs: [out/ablation/code]

  configure:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} stages/configure.py --model ${item} --out out/ablation/${item}
      deps: [out/code/configure]
      params: ["models.${item}"]
      outs:
        - out/ablation/${item}/preset/training.json: {cache: false, persist: true}

  encode:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} stages/encode.py --model ${item} --out out/ablation/${item}
      deps:
        - out/code/encode-paper
        - out/ablation/${item}/preset/checkpoint
        - out/ablation/${item}/preset/training.json
        - out/corpus
        - out/pseudo
        - out/texts
        - out/validation/passed.json
      outs:
        - out/ablation/${item}/examples
        - out/ablation/${item}/examples.json

  train-first-part:
    wdir: ../..
    cmd: ${python} pipelines/ablation/stages/first_part.py
    deps:
      - out/ablation/code/first_part
      - out/ablation/${ablation.presets.plain}/examples
      - out/ablation/${ablation.presets.plain}/preset/checkpoint
      - out/ablation/${ablation.presets.plain}/preset/training.json
      - out/ablation/${ablation.presets.pseudo}/preset/training.json
    outs: [out/ablation/first-part]

  train:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} pipelines/ablation/stages/finish.py --model ${item} --out out/ablation/${item}
      deps:
        - out/ablation/code/finish
        - out/ablation/${item}/examples
        - out/ablation/first-part
        - out/ablation/${item}/preset/checkpoint
        - out/ablation/${item}/preset/deepspeed
        - out/ablation/${item}/preset/hostfile
        - out/ablation/${item}/preset/training.json
      outs: ["out/ablation/${item}/trained"]

  export:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: ${python} stages/export.py --model ${item} --out out/ablation/${item}
      deps: [out/code/export-paper, "out/ablation/${item}/examples", "out/ablation/${item}/trained", out/corpus]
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
      cmd: ${python} pipelines/ablation/stages/score.py --model ${key}
      deps: [out/ablation/code/score, "${item}", out/corpus, out/pseudo]
      params: [ablation]
      outs: ["out/ablation/scores/${key}.json"]

  tables:
    wdir: ../..
    cmd: ${python} pipelines/ablation/stages/tables.py
    deps: [out/ablation/code/tables, "out/ablation/${ablation.presets.pseudo}/examples.json", out/ablation/scores]
    params: [ablation]
    outs:
      - docs/ablation.md: {cache: false}
