# The files that encode, train and export depend on for each kind of model, as globs. Each stage also depends on the
# output of the one before. The deps of the `choose` stage in dvc.yaml must cover every file that is listed here.
compact:
  encode:
    - data/readings/train/*.txt
    - src/yomiwake/arrays.py
    - src/yomiwake/engines/compact/batch.py
    - src/yomiwake/engines/compact/decoder.py
    - src/yomiwake/engines/compact/entry_features.py
    - src/yomiwake/engines/compact/evidence.py
    - src/yomiwake/engines/compact/hashing.py
    - src/yomiwake/engines/compact/knowledge.py
    - src/yomiwake/engines/compact/lattice.py
    - src/yomiwake/engines/compact/lexicon.py
    - src/yomiwake/engines/compact/open_words.py
    - src/yomiwake/engines/compact/scripts.py
    - src/yomiwake/engines/compact/spans.py
    - src/yomiwake/engines/compact/speller.py
    - src/yomiwake/engines/compact/text_features.py
    - src/yomiwake/engines/compact/witnesses.py
    - src/yomiwake/lexicon/canonical.py
    - src/yomiwake/lexicon/columns.py
    - src/yomiwake/lexicon/conjugation.py
    - src/yomiwake/lexicon/jumandic.py
    - src/yomiwake/lexicon/table.py
    - src/yomiwake/readings/*.py
    - src/yomiwake/text/kana.py
    - src/yomiwake/training/compact/alignment.py
    - src/yomiwake/training/compact/census.py
    - src/yomiwake/training/compact/encoding.py
    - src/yomiwake/training/compact/examples.py
    - src/yomiwake/training/compact/excerpts.py
    - src/yomiwake/training/compact/marked.py
    - src/yomiwake/training/compact/oracle.py
  train:
    - src/yomiwake/training/compact/examples.py
    - src/yomiwake/training/compact/learning.py
    - src/yomiwake/training/compact/model.py
  export:
    - src/yomiwake/engines/compact/*.py
    - src/yomiwake/training/compact/export.py
    - src/yomiwake/training/compact/graphs.py
    - src/yomiwake/training/compact/recipe.py
    - src/yomiwake/training/compact/model.py

paper:
  encode:
    - src/yomiwake/arrays.py
    - src/yomiwake/lexicon/columns.py
    - src/yomiwake/lexicon/conjugation.py
    - src/yomiwake/lexicon/jumandic.py
    - src/yomiwake/lexicon/table.py
    - src/yomiwake/engines/paper/words.py
    - src/yomiwake/text/kana.py
    - src/yomiwake/engines/paper/lines.py
    - src/yomiwake/engines/paper/vocabulary.py
    - src/yomiwake/training/paper/examples.py
    - src/yomiwake/training/paper/settings.py
    - src/yomiwake/training/paper/vocabulary.py
  train:
    - pipelines/deepspeed/*.json
    - src/yomiwake/training/paper/examples.py
    - src/yomiwake/training/paper/launch.py
    - src/yomiwake/training/paper/model.py
    - src/yomiwake/training/paper/settings.py
    - src/yomiwake/training/paper/worker.py
  export:
    - src/yomiwake/engines/paper/*.py
    - src/yomiwake/training/paper/*.py
