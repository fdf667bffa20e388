"""Labels unlabelled text with its pronunciation, wherever Sudachi and haqumei agree on it."""

import re
from collections.abc import Iterable, Iterator

from yomiwake.corpus.texts import Pronounced
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.lexicon.sudachi import sudachi_dictionary
from yomiwake.text.kana import KANJI, has_kanji
from yomiwake.training.compact.reading_paths import LONGEST_TEXT

_CLAUSE = re.compile(f"(?<![^、。「」()・])[{KANJI}ぁ-ゖァ-ヺー]{{4,{LONGEST_TEXT - 1}}}(?=[、。「」()・])[、。]?")
"""Numerals and letters are read by rule, so a clause that has any is passed over."""


def agreed_readings(texts: Iterable[str]) -> Iterator[Pronounced]:
    """The texts must be in the models' spelling."""
    tokenizer = sudachi_dictionary().tokenizer()
    for clause in dict.fromkeys(clause for text in texts for clause in _CLAUSE.findall(text) if has_kanji(clause)):
        by_sudachi = "".join(word.reading_form() for word in tokenizer.tokenize(clause))
        with HAQUMEI_READER as reader:
            by_haqumei = "".join(word.read for word in reader.run_frontend(clause))
        if sounds_like(by_sudachi, by_haqumei):
            yield Pronounced(clause, clause, by_sudachi)
