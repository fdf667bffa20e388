"""Choose the rubies of an analysed text."""

from collections.abc import Iterator

from yomiwake.analysis import Analysis
from yomiwake.documents import Ruby
from yomiwake.documents.fitting import divided
from yomiwake.errors import InputError
from yomiwake.formats.ruby import Unit, units
from yomiwake.furigana.grades import END_OF_SECONDARY, GRADES, is_taught
from yomiwake.furigana.known import KnownWords


def check_grade(above_grade: int | None) -> None:
    if above_grade is not None and above_grade not in GRADES:
        raise InputError(
            f"the grade must be 1 to 6, or {END_OF_SECONDARY} for all the Jōyō kanji, not {above_grade!r}: "
            "the curriculum gives no years in between"
        )


def is_left_bare(unit: Unit, above_grade: int | None, known: KnownWords | None) -> bool:
    """Whether a learner can read it already."""
    if above_grade and is_taught("".join(word.surface for word in unit.words), above_grade):
        return True
    return known is not None and known.knows(unit.words)


def choose_rubies(
    analysis: Analysis, *, above_grade: int | None = None, per_kanji: bool = False, known: KnownWords | None = None
) -> Iterator[Ruby]:
    for unit in units(analysis.morphemes):
        start = unit.words[0].start
        if is_left_bare(unit, above_grade, known):
            continue
        for base, reading in unit.parts:
            if reading:
                ruby = Ruby(start, start + len(base), reading, unit.counted)
                yield from divided(ruby, analysis.text) if per_kanji else [ruby]
            start += len(base)
