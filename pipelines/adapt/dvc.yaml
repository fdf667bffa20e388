# docs/adapting.md describes these stages.
vars:
  - python: env PYTHONPATH=../../src:$PYTHONPATH python
    src: ../../src/yomiwake

stages:
  adapt:
    cmd: ${python} stages/adapt.py
    deps:
      - ${adapt.model}
      - ${adapt.corrections}
      - ${adapt.text}
      - stages/adapt.py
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
      - ${src}/formats/marked.py
      - ${src}/ids
      - ${src}/lexicon
      - ${src}/locate.py
      - ${src}/morpheme.py
      - ${src}/params.py
      - ${src}/readings
      - ${src}/registry
      - ${src}/resources.py
      - ${src}/runtime
      - ${src}/sources.py
      - ${src}/spellings
      - ${src}/text
      - ${src}/training/adapt
      - ${src}/training/checkpoints.py
      - ${src}/training/compact
      - ${src}/training/onnx_graph.py
      - ${src}/training/options.py
      - ${src}/training/pipeline
      - ${src}/training/release/learned.py
      - ${src}/training/trainer.py
    params: [adapt]
    outs: [out/bundle]
  evaluate:
    cmd: ${python} stages/evaluate.py
    deps:
      - out/bundle
      - ${adapt.model}
      - ${sets.held_out}
      - ${sets.ordinary}
      - stages/evaluate.py
      - ${src}/analysis.py
      - ${src}/analyzer.py
      - ${src}/annotation.py
      - ${src}/arrays.py
      - ${src}/batching.py
      - ${src}/cache.py
      - ${src}/corpus/knp.py
      - ${src}/editions.py
      - ${src}/engines/compact
      - ${src}/engines/load.py
      - ${src}/engines/paper
      - ${src}/errors.py
      - ${src}/evaluation
      - ${src}/exclusive.py
      - ${src}/formats/marked.py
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
    params: [sets]
    outs: [out/scores.json]
  register:
    cmd: ${python} stages/register.py
    always_changed: true  # DVC cannot see the MLflow store.
    deps:
      - out/bundle
      - out/scores.json
    outs:
      - out/registered.json: {cache: false, persist: true}
