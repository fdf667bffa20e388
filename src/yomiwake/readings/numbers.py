"""Rewrite the readings of numerals and their counters, however a model split them into words."""

from yomiwake.morpheme import Morpheme
from yomiwake.readings.notations import read_notation
from yomiwake.readings.numerals import NUMERAL, SIGNS, VAGUE, say
from yomiwake.readings.phrases import CONTEXT, Context, read_counted, read_uncounted
from yomiwake.readings.roman import ROMAN_SIGNS, read_roman
from yomiwake.readings.runs import begins_number, counter_at, end_of_run, may_begin_number
from yomiwake.readings.signs import PREFIXES, read_prefixes, read_price, read_weekday
from yomiwake.readings.words import COUNTER_TAG, NUMERAL_TAG, Words, spread
from yomiwake.text.kana import is_kana, to_hiragana

_FIRST_CHARACTERS = frozenset(SIGNS + ROMAN_SIGNS + PREFIXES)
_NOUN_TAGS = frozenset((COUNTER_TAG, "普通名詞", "サ変名詞"))


def read_numbers(morphemes: list[Morpheme]) -> list[Morpheme]:
    """Return one sentence's words with their numbers read by rule. Surfaces must be in the models' spelling."""
    for word in morphemes:
        if word.surface[0] in _FIRST_CHARACTERS and may_begin_number(word):
            return with_numbers_read(morphemes).morphemes
    return morphemes


def with_numbers_read(morphemes: list[Morpheme]) -> Words:
    """As ``read_numbers``, with what the rules learned about the words."""
    words = Words(morphemes)
    done = run_end = 0
    for index in [index for index, word in enumerate(morphemes) if word.surface[0] in _FIRST_CHARACTERS]:
        surface = morphemes[index].surface
        unsigned = surface.lstrip(PREFIXES)  # A model may keep -5 or ¥100 in one word.
        start = words.starts[index + 1] - len(unsigned)
        if start < done or not unsigned:
            continue
        if surface[0] in ROMAN_SIGNS:
            pieces = read_roman(words, start)
            done = start + len(pieces)
        elif unsigned[0] not in SIGNS or not (start < run_end or begins_number(words, index)):
            continue
        elif (notation := read_notation(words, start)) and words.is_boundary(start + len(notation)):
            pieces, done = notation, start + len(notation)
        else:
            if start >= run_end:
                run_end = end_of_run(words, index, start)
            pieces, done = _read_run(words, start, run_end)
        if pieces:
            _write_phrase(words, start, pieces)
    return words


def _write_phrase(words: Words, start: int, pieces: list[str]) -> None:
    """Give the words the reading of a number, and that of the signs beside it."""
    end = start + len(pieces)
    prefixes = read_prefixes(words, start) if start and words.text[start - 1] in PREFIXES else []
    first = words.start_of_word(start - len(prefixes))
    unread = list(words.text[first : start - len(prefixes)])
    if unread and words.is_boundary(start):  # The sign ends another word, such as US$, which keeps its reading.
        first, unread, prefixes = start, [], []
    words.rewrite(first, [*unread, *prefixes, *pieces])
    words.phrases[end] = first
    read_weekday(words, end)


def _read_run(words: Words, start: int, run_end: int) -> tuple[list[str], int]:
    """Read the number at ``start`` up to the end of a word. Return a piece a character, and where to go on."""
    pieces: list[str] = []
    match = NUMERAL.match(words.text, start, run_end)
    assert match, "a run begins with a sign"
    while not words.is_boundary(match.end()):  # one word may hold a list, such as 1,2,3
        following = NUMERAL.search(words.text, match.end(), min(words.end_of_word(match.end()), run_end))
        if not following:
            break
        pieces += [*say(match[0]).pieces, *words.text[match.end() : following.start()]]
        match = NUMERAL.match(words.text, following.start(), run_end) or following
    last = _read_phrase(words, match[0], match.start())
    return (pieces + last, match.start() + len(last)) if last else ([], match.end())


def _read_phrase(words: Words, numeral: str, start: int) -> list[str]:
    """Read a numeral and its counter up to the end of a word, or nothing if they are best left as they are."""
    if price := read_price(words.text, numeral, start):
        return price
    end = start + len(numeral)
    parts = counter_at(words, end)
    counter_end = end + len(parts[0][0]) if parts else end
    following = words.at(end)
    context = Context(
        before=words.text[max(start - CONTEXT, 0) : start],
        after=words.text[counter_end : counter_end + CONTEXT],
        number_reading=words.reading(start, end),
        next_reading=following.reading if following and words.is_boundary(end) else "",
    )
    if parts:
        number, counter = read_counted(numeral, parts[0][0], context)
        parts[0] = parts[0][0], counter
    elif numeral in VAGUE:
        return []
    elif following is None or words.is_boundary(end):
        number = read_uncounted(numeral, context, before_noun=following is not None and following.subpos in _NOUN_TAGS)
    else:
        rest = words.text[end : words.end_of_word(end)]
        said = _rest_of_word(following, rest)
        if said is None:
            return []
        number = read_uncounted(numeral, context._replace(next_reading=said), before_noun=True)
        parts = [(rest, said)]
    return [*number.pieces, *spread(parts)]


def _rest_of_word(word: Morpheme, rest: str) -> str | None:
    """The reading of what follows the numeral within a word: of ミリ in 250ミリ, or of 進法 in 2進法."""
    if is_kana(rest) and (word.subpos == NUMERAL_TAG or not is_kana(word.reading)):
        return to_hiragana(rest)
    unread = word.reading.removeprefix(word.surface.removesuffix(rest))
    return unread if unread != word.reading and is_kana(unread) else None
