# The files that encode, train and export depend on for each kind of model, as globs. Each stage also depends on the
# output of the one before. The deps of the `choose` stage in dvc.yaml must cover every file that is listed here.
compact:
  encode:
    - data/readings/train/*.txt
    - src/yomiwake/arrays.py
    - src/yomiwake/compact/batch.py
    - src/yomiwake/compact/decoder.py
    - src/yomiwake/compact/entry_features.py
    - src/yomiwake/compact/evidence.py
    - src/yomiwake/compact/hashing.py
    - src/yomiwake/compact/knowledge.py
    - src/yomiwake/compact/lattice.py
    - src/yomiwake/compact/lexicon.py
    - src/yomiwake/compact/open_words.py
    - src/yomiwake/compact/scripts.py
    - src/yomiwake/compact/spans.py
    - src/yomiwake/compact/speller.py
    - src/yomiwake/compact/text_features.py
    - src/yomiwake/compact/witnesses.py
    - src/yomiwake/corpus/canonical.py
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
    - src/yomiwake/compact/*.py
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
    - src/yomiwake/paper/words.py
    - src/yomiwake/text/kana.py
    - src/yomiwake/paper/lines.py
    - src/yomiwake/paper/vocabulary.py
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
    - src/yomiwake/paper/*.py
    - src/yomiwake/training/paper/*.py
