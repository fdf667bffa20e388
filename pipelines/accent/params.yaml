# JSUT basic5000. Its sentences and its accents were published at different commits.
corpus:
  texts:
    repository: sarulab-speech/jsut-label
    commit: be8dfbde4eac03111cf1e818d3331704a9c99983
    folders: [text_kana/basic5000.yaml]
    sha256: 0d9b40199c0d0dd5f6106bfb962d25faf0b7f5946d59619556ac9ccad3ef689d
  accents:
    repository: sarulab-speech/jsut-label
    commit: 1978271ca6212e1ea742da8f149160f5679e8971
    folders: [e2e_symbol/katakana.yaml]
    sha256: d5cb2ce99eec3f50085efab211d0591a2ace220eb0db74115b7e6a585f97146b

# The bundle that reads JSUT's sentences. The accent model then works with any other.
analyser: ../../src/yomiwake/model

training:
  seed: 0
  width: 64
  epochs: 9
  batch_sentences: 24
  learning_rate: 4.0e-3
  weight_decay: 0.05
  least_count: 3  # A rarer value of a feature counts as unseen.
  dropout: 0.35
  feature_dropout: 0.1  # The share of a unit's features that is hidden at each step,
  word_dropout: 0.4  # and of those that name the word itself.
  rules_dropout: 0.15  # The share of sentences that is shown without the decisions of OpenJTalk's rules.

tracking:
  uri: sqlite:///mlflow.db  # In the project's root. MLFLOW_TRACKING_URI overrides it.
  experiment: yomiwake-accent
