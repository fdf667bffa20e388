# Tables 1 to 4 of the paper. It reads the main pipeline's data: see docs/paper-model.md.
vars:
  - ../../params.yaml

stages:
  encode:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: python stages/encode.py --model ${item} --out out/ablation/${item}
      deps:
        - out/corpus
        - out/pseudo
        - out/validation/passed.json
        - src/yomiwake/engines/paper/lines.py
        - src/yomiwake/engines/paper/vocabulary.py
        - src/yomiwake/training/paper/examples.py
        - src/yomiwake/training/paper/vocabulary.py
      params: ["models.${item}"]
      outs:
        - out/ablation/${item}/examples
        - out/ablation/${item}/examples.json

  train:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: python stages/train.py --model ${item} --out out/ablation/${item}
      deps:
        - out/ablation/${item}/examples
        - pipelines/deepspeed
        - src/yomiwake/training/options.py
        - src/yomiwake/training/paper/model.py
        - src/yomiwake/training/paper/worker.py
        - src/yomiwake/training/trainer.py
      params: ["models.${item}"]
      outs: ["out/ablation/${item}/trained"]

  export:
    foreach: ${ablation.presets}
    do:
      wdir: ../..
      cmd: python stages/export.py --model ${item} --out out/ablation/${item}
      deps:
        - out/ablation/${item}/examples
        - out/ablation/${item}/trained
        - src/yomiwake/engines/paper
        - src/yomiwake/training/paper
      params: ["models.${item}"]
      outs: ["out/ablation/${item}/bundle"]

  score:
    foreach:
      proposed: out/ablation/${ablation.presets.plain}/bundle
      fsd: out/ablation/${ablation.presets.plain}/bundle
      fsd-dpd: out/ablation/${ablation.presets.pseudo}/bundle
      compact: src/yomiwake/model
      mecab: src/yomiwake/lexicon/jumandic.py
    do:
      wdir: ../..
      cmd: python pipelines/ablation/score.py --model ${key}
      deps:
        - ${item}
        - out/corpus
        - out/pseudo
        - pipelines/ablation/score.py
        - src/yomiwake/evaluation
      params: [ablation]
      outs: ["out/ablation/scores/${key}.json"]

  tables:
    wdir: ../..
    cmd: python pipelines/ablation/tables.py
    deps:
      - out/ablation/${ablation.presets.pseudo}/examples.json
      - out/ablation/scores
      - pipelines/ablation/published.json
      - pipelines/ablation/tables.py
    params: [ablation]
    outs:
      - docs/ablation.md: {cache: false}
