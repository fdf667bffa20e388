"""Puts annotated sentences in the models' spelling, and settles what their annotation leaves open."""

from collections.abc import Collection, Sequence
from functools import cache

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.analysers.sudachi import ask_sudachi
from yomiwake.engines.compact.hashing import hash_text
from yomiwake.support.arrays import code_points, offsets_of
from yomiwake.text.fit import fits
from yomiwake.text.kana import has_kanji, to_hiragana


def tidy(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A reading with kanji was never corrected, and one that loses the word's kana is a slip. Both are dropped.

    Where a kana word has several canonical forms and Sudachi normalises it to one of them (なる to 成る, not 鳴る),
    that one is kept.
    """
    narrowed = [sentence.narrowed() for sentence in sentences]
    if not narrowed:
        return []
    texts = [sentence.text for sentence in narrowed]
    sudachi = ask_sudachi(code_points("".join(texts)), offsets_of(list(map(len, texts))))
    spelling_at = dict(zip(sudachi.bounds.tolist(), sudachi.spellings.tolist(), strict=False))
    tidied, position = [], 0
    for sentence in narrowed:
        words = []
        for word in sentence.words:
            words.append(_tidy_word(word, spelling_at.get(position) if len(word.canonicals) > 1 else None))
            position += len(word.surface)
        tidied.append(sentence._replace(words=tuple(words)))
    return tidied


def without_unchecked(sentences: Sequence[Sentence], unchecked: Collection[str]) -> list[Sentence]:
    """Unlabel the readings that the annotators mostly left as JUMAN gave them, each named as 明日/あす is.

    KWDLC has no 明日 but あす, so it says nothing of when to read it so. The word's bounds and tags still count.
    """

    def checked(word: Word) -> Word:
        is_unchecked = len(word.readings) == 1 and f"{word.surface}/{word.readings[0]}" in unchecked
        return word._replace(readings=(), canonicals=()) if is_unchecked else word

    return [sentence._replace(words=tuple(map(checked, sentence.words))) for sentence in sentences]


@cache
def _tidy_word(word: Word, spelling: int | None) -> Word:
    in_hiragana = (to_hiragana(reading) for reading in word.readings if not has_kanji(reading))
    readings = tuple(reading for reading in in_hiragana if fits(word.surface, reading))
    agreed = tuple(form for form in word.canonicals if hash_text(form.partition("/")[0]) == spelling)
    return word._replace(readings=readings, canonicals=agreed if has_kanji("".join(agreed)) else word.canonicals)
