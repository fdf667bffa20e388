"""JSUT's accents, carried over to the units of our own reading of each sentence."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from yomiwake.accent.devoicing import POLITE_ENDINGS
from yomiwake.accent.features import Features, describe
from yomiwake.accent.pieces import sentences_of
from yomiwake.accent.search import State
from yomiwake.accent.units import Unit, units_of
from yomiwake.analysis import Analysis
from yomiwake.speech.morae import with_vowels_spelled
from yomiwake.speech.script import say
from yomiwake.training.accent.corpus import Labelled, parse_prosody


class Label(NamedTuple):
    before: State
    after: State
    fall: int
    """The mora of the unit after which the pitch falls, from 1, or 0."""
    pause: bool


class Example(NamedTuple):
    features: Features
    labels: list[Label | None]
    """A unit has none where we read its phrase otherwise than the speaker did."""


def examples_of(analysis: Analysis, prosody: str) -> Iterator[tuple[Example, Example]]:
    """Each sentence twice: as it is, and without the rules' decisions, which a word that haqumei misreads lacks."""
    sentences = units_of(list(sentences_of(say(analysis, report=lambda _: None))))
    labels = iter(
        _labels([unit for units in sentences for unit in units], list(map(_with_polite_fall, parse_prosody(prosody))))
    )
    for units in sentences:
        own, without_rules = [next(labels) for _ in units], [unit._replace(rules_hold=False) for unit in units]
        yield Example(describe(units), own), Example(describe(without_rules), own)


def _with_polite_fall(phrase: Labelled) -> Labelled:
    """JSUT often leaves 行きます flat, where the devoiced す hides the fall. A synthesiser needs it all the same."""
    is_hidden = not phrase.accent and phrase.morae[-2:] in POLITE_ENDINGS and len(phrase.morae) > 2
    return phrase._replace(accent=len(phrase.morae) - 1) if is_hidden else phrase


def _labels(units: Sequence[Unit], phrases: Sequence[Labelled]) -> list[Label | None]:
    ours = with_vowels_spelled(tuple(mora for unit in units for mora in unit.morae))
    spoken = with_vowels_spelled(tuple(mora for phrase in phrases for mora in phrase.morae))
    our_place: dict[int, int] = {}
    for _, first, stop, our_first, our_stop in SequenceMatcher(None, spoken, ours, autojunk=False).get_opcodes():
        if stop - first == our_stop - our_first and (
            spoken[first:stop] == ours[our_first:our_stop] or stop - first == 1
        ):
            our_place |= dict(zip(range(first, stop), range(our_first, our_stop), strict=True))
    places = list(accumulate((len(unit.morae) for unit in units), initial=0))
    unit_at = {place: index for index, place in enumerate(places)}
    labels: list[Label | None] = [None] * len(units)
    done, before = 0, State.AFTER_FLAT
    for phrase in phrases:
        found = [our_place.get(place) for place in range(done, done + len(phrase.morae))]
        start, end = found[0] or 0, (found[0] or 0) + len(found)
        closing = State.AFTER_FALLEN if phrase.accent else State.AFTER_FLAT
        if found == list(range(start, end)) and start in unit_at and end in unit_at:
            for index in range(unit_at[start], unit_at[end]):
                fall, ends = start + phrase.accent - places[index], places[index + 1] == end
                has_fallen = phrase.accent > 0 and fall <= len(units[index].morae)
                after = closing if ends else State.FALLEN if has_fallen else State.HIGH
                labels[index] = Label(before, after, max(fall, 0) * has_fallen, ends and phrase.pause)
                before = after
        done, before = done + len(found), closing
    return labels
