# docs/pipeline.md describes each stage.
stages:
  fetch:
    cmd: python stages/fetch.py
    deps:
      - stages/fetch.py
      - src/yomiwake/corpus/fetch.py
    params: [corpora, pronounced, unlabelled]
    outs:
      - out/raw: {persist: true}  # A corpus whose content is right is not downloaded again.

  convert:
    foreach: ${corpora}
    do:
      cmd: python stages/convert.py --corpus ${key}
      deps:
        - ${item.path}
        - stages/convert.py
        - src/yomiwake/lexicon/canonical.py
        - src/yomiwake/corpus/convert.py
        - src/yomiwake/corpus/knp.py
        - src/yomiwake/corpus/parentheses.py
        - src/yomiwake/annotation.py
        - src/yomiwake/corpus/splits.py
        - src/yomiwake/corpus/tables.py
        - src/yomiwake/lexicon/jumandic.py
      params: ["corpora.${key}", data]
      outs:
        - out/corpus/${key}.parquet
        - out/corpus/${key}.whole.parquet

  extract:
    cmd: python stages/extract.py
    deps:
      - out/raw
      - stages/extract.py
      - src/yomiwake/corpus/texts.py
    params: [pronounced, unlabelled, data]
    outs: [out/texts]

  validate:
    cmd: python stages/validate.py
    deps:
      - out/corpus
      - stages/validate.py
      - src/yomiwake/corpus/checks.py
      - src/yomiwake/corpus/report.html
      - src/yomiwake/corpus/validation.py
      - src/yomiwake/lexicon/grammar.py
    params: [corpora, data, validation]
    outs: [out/validation/report]
    metrics: [out/validation/passed.json]

  respell:
    cmd: python stages/respell.py
    deps:
      - out/corpus
      - out/validation/passed.json
      - stages/respell.py
      - src/yomiwake/corpus/pseudo.py
    params: [corpora, pseudo]
    outs: [out/pseudo]

  # Narrows these to what the chosen preset's next three stages use, as pipelines/kinds.yaml lists it.
  choose:
    cmd: python stages/choose.py
    deps:
      - stages/choose.py
      - pipelines/kinds.yaml
      - pipelines/deepspeed
      - data/readings/train
      - src/yomiwake/arrays.py
      - src/yomiwake/engines/compact
      - src/yomiwake/lexicon/canonical.py
      - src/yomiwake/lexicon
      - src/yomiwake/engines/paper
      - src/yomiwake/readings
      - src/yomiwake/text/kana.py
      - src/yomiwake/training/compact
      - src/yomiwake/training/paper
    params: [model, "models.${model}"]
    outs:
      - out/chosen/encode.json
      - out/chosen/train.json
      - out/chosen/export.json

  encode:
    cmd: python stages/encode.py
    deps:
      - out/chosen/encode.json
      - out/corpus
      - out/pseudo
      - out/texts
      - out/validation/passed.json
      - stages/encode.py
      - src/yomiwake/annotation.py
      - src/yomiwake/training/pipeline/data.py
    outs: [out/examples]
    metrics: [out/examples.json]

  # out/checkpoints is no output, so DVC leaves it for a killed run to resume from.
  train:
    cmd: python stages/train.py
    deps:
      - out/chosen/train.json
      - out/examples
      - stages/train.py
      - src/yomiwake/training/checkpoints.py
      - src/yomiwake/training/options.py
      - src/yomiwake/training/trainer.py
    outs: [out/trained]

  export:
    cmd: python stages/export.py
    deps:
      - out/chosen/export.json
      - out/corpus
      - out/examples
      - out/trained
      - stages/export.py
      - src/yomiwake/runtime
    outs: [out/bundle]

  evaluate:
    cmd: python stages/evaluate.py
    deps:
      - out/bundle
      - out/chosen/export.json
      - out/corpus
      - out/pseudo
      - out/trained/curves.json
      - stages/evaluate.py
      - src/yomiwake/analyzer.py
      - src/yomiwake/evaluation
      - src/yomiwake/lexicon
      - src/yomiwake/readings
      - src/yomiwake/runtime
      - src/yomiwake/text
    outs:
      - out/evaluation/plots
      - out/evaluation/report.html
    metrics: [out/evaluation/metrics.json]

  register:
    cmd: python stages/register.py
    deps:
      - out/bundle
      - out/evaluation/metrics.json
      - out/evaluation/report.html
      - out/examples.json
      - stages/register.py
      - src/yomiwake/training/release/pyfunc.py
      - src/yomiwake/training/release/tracking.py
    params: [tracking]
    outs:
      - out/registered.json: {cache: false}  # Never pulled, so a fresh clone registers in its own store.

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
