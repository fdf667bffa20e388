"""Put into an analysis the readings that are known better than the model knows them."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter

from yomiwake.analysis import Analysis
from yomiwake.documents import Ruby
from yomiwake.documents.fitting import divided
from yomiwake.formats.alignment import align
from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.lexicon.word_readings import in_modern_kana
from yomiwake.morpheme import Morpheme
from yomiwake.speech.given import with_readings
from yomiwake.text.kana import is_kana, to_hiragana

_START = attrgetter("start")


def impose(analysis: Analysis, rubies: Iterable[Ruby], *, spoken: bool) -> Analysis:
    """The other kanji of a word keep their part of its reading. A word that is already read so stays as it is.

    If the readings are to be ``spoken``, so does one that differs only in spelling: 蝶《てふ》 is said ちょう.
    """
    readings = list[Ruby]()
    for ruby in joined(ruby for ruby in rubies if is_kana(ruby.reading.replace("・", "").replace(" ", ""))):
        words = words_under(analysis, ruby)
        is_listed = to_hiragana(ruby.reading) in listed_readings(analysis.text[ruby.start : ruby.end])
        if not is_read_so(words, ruby, exactly=is_listed or not spoken):
            readings.append(ruby)
    if not readings:
        return analysis
    covered = {offset for ruby in readings for offset in range(ruby.start, ruby.end)}
    touched = dict.fromkeys(word for ruby in readings for word in words_under(analysis, ruby))
    rests = (piece for part in _parts(touched) for piece in divided(part, analysis.text))
    readings += [rest for rest in rests if covered.isdisjoint(range(rest.start, rest.end))]
    return with_readings(analysis, [(ruby.start, ruby.end, ruby.reading) for ruby in readings])


def is_read_so(words: Sequence[Morpheme], ruby: Ruby, *, exactly: bool = False) -> bool:
    """Whether the words under a ruby agree with it: ``exactly``, or but for old kana and the size of kana."""
    spell = to_hiragana if exactly else in_modern_kana
    parts = [part for part in _parts(words, kana=True) if part.start < ruby.end and ruby.start < part.end]
    ours, given = spell("".join(part.reading for part in parts)), spell(ruby.reading)
    starts_within, ends_within = parts[0].start < ruby.start, ruby.end < parts[-1].end
    if starts_within and ends_within:
        return given in ours
    return ours.endswith(given) if starts_within else ours.startswith(given) if ends_within else ours == given


def words_under(analysis: Analysis, ruby: Ruby) -> Sequence[Morpheme]:
    words = analysis.morphemes
    return words[bisect_right(words, ruby.start, key=_START) - 1 : bisect_left(words, ruby.end, key=_START)]


def joined(rubies: Iterable[Ruby], except_at: Collection[int] = ()) -> list[Ruby]:
    """One ruby for each row of rubies that touch."""
    rows: list[Ruby] = []
    for ruby in sorted(rubies):
        if rows and rows[-1].end == ruby.start and ruby.start not in except_at:
            rows[-1] = Ruby(rows[-1].start, ruby.end, rows[-1].reading + ruby.reading)
        elif ruby.start < ruby.end:
            rows.append(ruby)
    return rows


def _parts(words: Iterable[Morpheme], *, kana: bool = False) -> list[Ruby]:
    """The readings over the words' kanji; and with ``kana``, over all the rest of them too."""
    parts = []
    for word in words:
        start, aligned = word.start, align(word.surface, word.reading, word.canonical)
        for base, reading in aligned:
            if reading or kana:
                parts.append(Ruby(start, start + len(base), reading or (base if aligned[1:] else word.reading.strip())))
            start += len(base)
    return parts
