"""Labels text with its reading, wherever Sudachi and haqumei agree on it."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.analysers.aligned_reading import AlignedReading, Verdict
from yomiwake.engines.compact.analysers.parse import Parse
from yomiwake.engines.compact.analysers.parses import Parses
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.scripts import NUMERAL
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.lexicon.sudachi import is_placeholder, sudachi_dictionary
from yomiwake.lexicon.table import jumandic_table
from yomiwake.support.arrays import Bools, Ints, Tally, offsets_of
from yomiwake.text.kana import KANJI, has_kanji
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.marked import BOUNDED, untagged
from yomiwake.training.compact.reading_paths import LONGEST_TEXT

_CLAUSE = re.compile(f"(?<![^、。「」()・])[{KANJI}ぁ-ゖァ-ヺー]{{4,{LONGEST_TEXT - 1}}}(?=[、。「」()・])[、。]?")
"""Numerals and letters are read by rule, so a clause that has any is passed over."""
_LONG_KANA = re.compile("[ぁ-ゖ]{2,}")


def agreed_readings(texts: Iterable[str]) -> Iterator[Pronounced]:
    """The texts must be in the models' spelling."""
    for clause in dict.fromkeys(clause for text in texts for clause in _CLAUSE.findall(text) if has_kanji(clause)):
        by_sudachi, by_haqumei = analysers_readings(clause)
        if sounds_like(by_sudachi, by_haqumei):
            yield Pronounced(clause, clause, by_sudachi)


def analysers_readings(text: str) -> tuple[str, str]:
    """Sudachi's reading of a text, and haqumei's."""
    said = (word for word in sudachi_dictionary().tokenizer().tokenize(text) if not is_placeholder(word))
    with HAQUMEI_READER as reader:
        by_haqumei = "".join(word.read for word in reader.run_frontend(text))
    return "".join(word.reading_form() for word in said), by_haqumei


def with_agreed_readings(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Label the unlabelled words that have kanji. They are MeCab's, so such a label teaches no bounds.

    A word in kana is taught its bounds, if both analysers have them too. The marks on homophones would otherwise teach
    that kana in a short sentence hide a noun, and この猫 would begin with 子.
    """
    if not sentences:
        return []
    batch = Batch([Piece(sentence.text) for sentence in sentences])
    parses = Parses(batch)
    sudachi, haqumei = AlignedReading(batch, parses.sudachi), AlignedReading(batch, parses.haqumei)
    bounds = offsets_of([len(word.surface) for sentence in sentences for word in sentence.words])
    starts, ends = bounds[:-1], bounds[1:]
    agreed = sudachi.can_lend(starts, ends) & (haqumei.verdicts(sudachi.lend_all(starts, ends)) == Verdict.AGREES)
    agreed &= ~Tally(batch.scripts == NUMERAL).any(starts, ends) & batch.kanji.any(starts, ends)
    spans = zip(starts.tolist(), ends.tolist(), agreed.tolist(), strict=True)
    readings = (sudachi.lend(start, end) if is_agreed else None for start, end, is_agreed in spans)
    is_bounded = np.all([_is_a_word(parse, starts, ends) for parse in (parses.sudachi, parses.haqumei)], axis=0)
    labels = zip(readings, is_bounded.tolist(), strict=True)
    return [each._replace(words=tuple(_labelled(word, *next(labels)) for word in each.words)) for each in sentences]


def _is_a_word(parse: Parse, starts: Ints, ends: Ints) -> Bools:
    return parse.is_bound[starts] & (parse.bounds[1:][parse.word_at[starts]] == ends)


def _labelled(word: Word, reading: str | None, is_bounded: bool) -> Word:
    if word.readings:
        return word
    if is_bounded and _LONG_KANA.fullmatch(word.surface):
        return word._replace(subpos=BOUNDED)
    is_listed = any(entry.reading == reading for entry in jumandic_table().lookup(word.surface))
    return untagged(word.surface, reading) if is_listed else word
