"""Finds the word that a mark is about. A mark may hold a part of a word, or several words."""

from collections.abc import Sequence

from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.formats.marked import Mark, MarkedLine
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import has_kanji


def fit_to_words(mark: Mark, line: MarkedLine, words: Sequence[Morpheme], lexicon: Lexicon) -> Mark:
    """``words`` are the parent model's. A mark that fits no other word is a word itself."""
    under = words_under(mark, words)
    return _widened(mark, line, under, lexicon) or _narrowed(mark, line, under, lexicon) or mark


def words_under(mark: Mark, words: Sequence[Morpheme]) -> list[Morpheme]:
    return [word for word in words if word.start < mark.end and mark.start < word.end]


def has_okurigana(word: Morpheme) -> bool:
    """Adjectives in だ do not count: they are nouns as often as not."""
    return word.pos == "動詞" or (word.conj_type or "").startswith("イ形容詞")


def _widened(mark: Mark, line: MarkedLine, under: list[Morpheme], lexicon: Lexicon) -> Mark | None:
    """The whole word of {行|い}った, of {平|ぴん}{和|ふ}, or of {日|にっ}本."""
    start, end = under[0].start, under[-1].end
    if (start, end) == (mark.start, mark.end):
        return None
    listed = [entry.reading for entry in lexicon.lookup(line.text[start:end])]
    if reading := line.reading_between(start, end):
        has_further_marks = has_kanji(line.text[start : mark.start] + line.text[mark.end : end])
        is_one_word = has_further_marks or reading in listed or has_okurigana(under[-1])
        return Mark(start, end, reading, mark.spelling) if is_one_word else None
    for reading in listed:
        begins, ends = reading.startswith(mark.reading), reading.endswith(mark.reading)
        if reading != mark.reading and ((begins and start == mark.start) or (ends and end == mark.end)):
            return Mark(start, end, reading, mark.spelling)
    return None


def _narrowed(mark: Mark, line: MarkedLine, under: list[Morpheme], lexicon: Lexicon) -> Mark | None:
    """The one listed word that is misread in {辛い物|からいもの}, unless the whole is listed."""
    if any(entry.reading == mark.reading for entry in lexicon.lookup(line.text[mark.start : mark.end])):
        return None
    if (under[0].start, under[-1].end) != (mark.start, mark.end):
        return None
    for place, word in enumerate(under):
        before, after = ("".join(each.reading for each in part) for part in (under[:place], under[place + 1 :]))
        for entry in lexicon.lookup(word.surface):
            if before + entry.reading + after == mark.reading and entry.reading != word.reading:
                return Mark(word.start, word.end, entry.reading, mark.spelling)
    return None
