"""From what is said to its accent phrases.

script ─ pieces, spelled for the dictionary ─ units, with its entries ─ features ─ scores ─ search ─ phrases
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from yomiwake.accent.features import describe
from yomiwake.accent.network import AccentNetwork, Scores, shipped_network
from yomiwake.accent.pieces import sentences_of
from yomiwake.accent.search import FALLS, POSITION, State, best_states
from yomiwake.accent.units import Unit, units_of, user_accent
from yomiwake.speech.morae import LONG
from yomiwake.speech.operators import PAUSE
from yomiwake.speech.script import Said
from yomiwake.support.arrays import Floats

_RULED_OUT = -1000.0
"""It is finite, so that the search has an answer even where two rules cannot both hold."""
_NEVER_FIRST = (LONG, "ン", "ッ")
_STARTS = [State.AFTER_FLAT, State.AFTER_FALLEN]
_FALLS, _POSITION = FALLS.tolist(), POSITION.tolist()
_PLAIN_NOUNS = {("名詞", "一般"), ("名詞", "サ変接続"), ("名詞", "固有名詞")}
_CASE_PARTICLES = frozenset("がをにはもへで")


class Phrase(NamedTuple):
    """A stretch in which the pitch rises once, and falls at most once."""

    units: Sequence[Unit]
    morae: tuple[str, ...]
    accent: int
    """The mora after which the pitch falls, from 1, or 0 if it does not."""
    mark: str
    """The break that follows: 、。？！ or none. The model may pause where the text has no comma."""


def phrases_of(scripts: Iterable[Iterable[Said]], network: AccentNetwork | None = None) -> list[list[Phrase]]:
    """The phrases of each script. Each step is taken for all of them before the next, which halves the time."""
    by_script = [list(sentences_of(script)) for script in scripts]
    sentences = units_of([pieces for each in by_script for pieces in each])
    scores = (network or shipped_network()).score(list(map(describe, sentences)))
    found = map(_phrases, sentences, scores)
    return [[phrase for phrases in islice(found, len(each)) for phrase in phrases] for each in by_script]


def _constrain(scores: Scores, units: Sequence[Unit]) -> None:
    """Rule out what the text, the user or the dictionary contradicts."""
    steps = scores.steps
    for index, (unit, following) in enumerate(zip(units, (*units[1:], None), strict=True)):
        if (accent := _fixed_accent(unit)) is not None:
            _fix_fall(steps[index], [State.HIGH, *_STARTS], accent)
            steps[index, State.FALLEN] += _RULED_OUT
            scores.falls[index] = accent
        elif (accent := _plain_noun_accent(unit, following)) is not None:
            _fix_fall(steps[index], _STARTS, accent)
            scores.falls[index, POSITION[State.AFTER_FLAT, State.HIGH] :] = accent
        if unit.mark:
            steps[index, :, : State.AFTER_FLAT] += _RULED_OUT
        elif following and following.morae[0] in _NEVER_FIRST:
            steps[index, :, State.AFTER_FLAT :] += _RULED_OUT


def _fix_fall(steps: Floats, states_before: list[State], accent: int) -> None:
    """Decide whether the pitch falls in a unit. The model still decides whether the phrase goes on."""
    rows = steps.tolist()
    for before in states_before:
        high, fallen, after_flat, after_fallen = rows[before]
        goes_on, ends = max(high, fallen), max(after_flat, after_fallen)
        rows[before] = (_RULED_OUT, goes_on, _RULED_OUT, ends) if accent else (goes_on, _RULED_OUT, ends, _RULED_OUT)
    steps[:] = rows


def _fixed_accent(unit: Unit) -> int | None:
    """A user's accent is that of the dictionary form. The model moves it for the other forms of verbs and the like."""
    if (accent := user_accent(unit.piece)) is None:
        return None
    word = unit.piece.said.word
    return accent if word.conj_form in (None, "基本形") or (word.conj_type or "").startswith("ナ") else None


def _plain_noun_accent(unit: Unit, following: Unit | None) -> int | None:
    """The listed accent of a noun before a particle or a break. One speaker's habits must not overrule it."""
    entry = unit.ruled.entry
    if entry.tags[:2] not in _PLAIN_NOUNS or entry.accent is None:
        return None
    is_alone = len(unit.morae) == len(entry.morae) and unit.ruled.morae_before == 0
    if not is_alone or not (following is None or unit.mark or _is_case_particle(following)):
        return None
    # The rules move a fall off a long vowel or ン.
    return min(unit.ruled.phrase_accent if entry.accent and unit.rules_hold else entry.accent, len(unit.morae))


def _is_case_particle(unit: Unit) -> bool:
    return unit.spelling in _CASE_PARTICLES and unit.ruled.entry.tags[0] == "助詞"


def _phrases(units: Sequence[Unit], scores: Scores) -> Iterator[Phrase]:
    _constrain(scores, units)
    states, falls, pauses = best_states(scores.steps), scores.falls.tolist(), scores.pauses.tolist()
    first, accent = 0, 0
    morae: tuple[str, ...] = ()
    for index, (unit, before, after) in enumerate(zip(units, states, states[1:], strict=False)):
        if _FALLS[before][after]:
            accent = len(morae) + falls[index][_POSITION[before][after]]
        morae += unit.morae
        if after in _STARTS:
            pause = PAUSE if index + 1 < len(units) and pauses[index] > 0 else ""
            yield Phrase(units[first : index + 1], morae, accent, unit.mark or pause)
            first, accent, morae = index + 1, 0, ()
