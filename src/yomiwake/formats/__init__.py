"""Ways to write an analysis. Each module's ``render(analysis)`` returns text that ends with a line feed."""

FORMATS = {
    "table": "an aligned table for people",
    "jsonl": "one JSON object for each input line",
    "jumanpp": "what Juman++ writes",
    "conllu": "CoNLL-U",
    "words": "words separated by spaces",
    "terms": "terms for a search index",  # Made by yomiwake.search.
    "kana": "the reading alone",
    "speech": "katakana as it is said",
    "prosody": "katakana with pitch accent, in the symbols of JSUT and ESPnet",
    "aquestalk": "katakana with pitch accent, as VOICEVOX accepts it",
    "romaji": "Hepburn or Kunrei, with spaces between words",
    "ruby": "HTML with ruby on the kanji",
}
