"""The nouns of verbs that would otherwise have to be misread.

JumanDIC lists 呪い as the noun まじない, and as のろい only among the forms of 呪う.
So wherever a noun fits, まじない wins.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.agreed_readings import analysers_readings

_NOUNS = ("普通名詞", "サ変名詞")
_DOCUMENTS = 3
"""A word of the corpora is hidden from the fold that it comes from, so each of these comes from several."""


def missing_nouns(corpus: Sequence[Sentence]) -> list[Sentence]:
    """Each as a sentence, so that the lexicon gains it."""
    annotated = defaultdict[str, set[str]](set)
    for word in (word for sentence in corpus for word in sentence.words if word.subpos in _NOUNS):
        annotated[word.surface].update(word.readings)
    table = jumandic_table()
    is_continuative = table.columns().tags.map(
        lambda tags: tags.startswith("動詞") and tags.endswith(",基本連用形"), bool
    )
    verbs = sorted({table[row][:2] for row in np.flatnonzero(is_continuative).tolist()})
    return [
        Sentence("nouns", "train", f"{surface} {document}", surface, (_noun(surface, reading),))
        for surface, reading in verbs
        if _is_missing(surface, reading, annotated[surface])
        for document in range(_DOCUMENTS)
    ]


def _noun(surface: str, reading: str) -> Word:
    return Word(surface, (reading,), surface, (), "名詞", "普通名詞", None, None)


def _is_missing(surface: str, reading: str, annotated: set[str]) -> bool:
    """Whether the lexicon and the corpora have only other nouns of this spelling, and an analyser prefers this one."""
    if not has_kanji(surface) or has_kanji(surface[-1]):
        return False
    entries = jumandic_table().lookup(surface) + sudachi_table().lookup(surface)
    nouns = annotated | {entry.reading for entry in entries if entry.subpos in _NOUNS}
    if not nouns or reading in nouns:
        return False
    return any(sounds_like(opinion, f"その{reading}が") for opinion in analysers_readings(f"その{surface}が"))
