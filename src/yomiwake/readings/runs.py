"""Find the words that make up a number and its counter, though a model may have split or tagged them wrongly."""

import re

from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.readings.counters import AFTER_KA, COUNTERS, TAILS
from yomiwake.readings.numerals import KANJI_DIGITS, NUMERAL, SIGNS, VAGUE
from yomiwake.readings.phrases import CONTEXT, is_time
from yomiwake.readings.units import UNITS, unit_at
from yomiwake.readings.words import COUNTER_TAG, NUMERAL_TAG, Words

_NUMERIC = re.compile(f"(?:[{SIGNS},、.・]|分の(?=[{SIGNS}]))*")
_LINKS = frozenset((",", "、", ".", "・", "分", "の", "分の"))
_MEASURED_DECIMALS = re.compile(f"・[0-9{KANJI_DIGITS}]{{1,3}}(%|パーセント|ポイント|倍|度|キロ|メートル|センチ|トン)")
_PLACEHOLDER = re.compile("○|〇〇+$")
_AFTER_NAME = re.compile("さん|ちゃん|くん|先生|[氏君様家市町村区郡県駅城藩川山島寺]")
_NO_COUNTER = re.compile(f"対 ?[{SIGNS}]|F[A-Za-z]|余り")
_LAST_SIGNS = frozenset(f"{SIGNS}分月時")
_LONGEST_COUNTER = max(map(len, COUNTERS))


def may_begin_number(word: Morpheme) -> bool:
    """A quick test, by the word alone, that rules out 一般, 何か, 三角 and most others that only begin with a sign."""
    surface = word.surface
    if surface[0] not in SIGNS:
        return len(surface) > 1 or surface.isalnum()
    plain_word = word.known and word.subpos != NUMERAL_TAG and not surface[0].isascii()
    return not plain_word or surface[-1] in _LAST_SIGNS


def begins_number(words: Words, index: int) -> bool:
    """Whether a word that begins with a sign is a number, and not 三田, 一時 or 十分 as the lexicon has them."""
    word, start, end = words.morphemes[index], words.starts[index], words.starts[index + 1]
    if word.surface[0].isascii() or word.surface[0] not in SIGNS:
        return True
    if _PLACEHOLDER.match(word.surface):
        return False
    if word.subpos in NAME_TAGS:
        beside_name = set(NAME_TAGS) & {words.subpos(index - 1), words.subpos(index + 1)}
        return not (word.known or beside_name or _AFTER_NAME.match(words.text, end))
    if word.subpos == NUMERAL_TAG or not word.known:
        return True
    if not NUMERAL.fullmatch(word.surface):
        return is_time(word.surface, words.text[max(start - CONTEXT, 0) : start], words.text[end : end + CONTEXT])
    if words.subpos(index + 1) == NUMERAL_TAG:
        return len(word.surface) == 1 and word.surface not in VAGUE
    return words.subpos(index + 1) == COUNTER_TAG


def end_of_run(words: Words, first: int, begin: int) -> int:
    """Where the row of numerals that begins in word ``first`` ends. It may end inside a word, before a counter."""
    end = begin
    for index in range(first, len(words.morphemes)):
        word, start = words.morphemes[index], max(words.starts[index], begin)
        if word.surface == "・" and word.subpos != NUMERAL_TAG and not _MEASURED_DECIMALS.match(words.text, start):
            break
        if word.surface in _LINKS:
            continue
        numeric = _NUMERIC.match(words.text, start, words.starts[index + 1])
        stop = numeric.end() if numeric else start
        whole = stop == words.starts[index + 1]
        is_name = word.known and word.subpos in NAME_TAGS
        if index > first and (stop == start or is_name or not (whole or counter_at(words, stop))):
            break
        end = stop
        if not whole:
            break
    return end


def counter_at(words: Words, start: int) -> list[tuple[str, str]]:
    """The spellings and plain readings of the counter here and of its endings, up to the end of a word."""
    text = words.text
    if unit := unit_at(text, start):
        if words.is_boundary(start + sum(len(spelling) for spelling, _ in unit)):
            return unit
        if words.is_boundary(start + len(unit[0][0])):  # The 時 of km/時間 is no word.
            return unit[:1]
    for end in range(min(start + _LONGEST_COUNTER, words.end_of_word(start)), start, -1):
        spelling = text[start:end]
        if spelling not in COUNTERS or spelling in UNITS or _NO_COUNTER.match(text, start):
            continue
        parts = [(spelling, COUNTERS[spelling].reading)]
        if parts[0][1] == "か" and spelling != "課":
            if text[end : end + 1] not in AFTER_KA:
                continue
            parts.append((text[end], AFTER_KA[text[end]]))
            end += 1
        tail = text[end : end + 1]
        if tail in TAILS and words.is_boundary(end + 1) and spelling + tail != "人間":
            return [*parts, (tail, TAILS[tail])]
        if words.is_boundary(end):
            return parts
    return []
