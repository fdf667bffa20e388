"""The likeliest accent phrases of a sentence, given the model's scores."""

from enum import IntEnum

import numpy as np

from yomiwake.support.arrays import Floats


class State(IntEnum):
    """What holds between two units."""

    HIGH = 0
    """The phrase goes on, and its pitch has not fallen."""
    FALLEN = 1
    AFTER_FLAT = 2
    """A phrase without a fall has ended."""
    AFTER_FALLEN = 3

    @property
    def is_boundary(self) -> bool:
        return self >= State.AFTER_FLAT

    @property
    def has_fallen(self) -> bool:
        return self in (State.FALLEN, State.AFTER_FALLEN)


STATES = tuple(State)
FALLS = np.array([[after.has_fallen and before is not State.FALLEN for after in State] for before in State])
"""Whether the pitch falls within a unit, by the states before and after it."""
POSSIBLE = np.array([[after.has_fallen or before is not State.FALLEN for after in State] for before in State])
"""A phrase falls only once, and does not rise again."""
POSITION = np.array([[2 * before.is_boundary + after.is_boundary for after in State] for before in State])
"""Whether a unit is inside its phrase (0), last (1), first (2) or alone (3). The place of its fall depends on it."""


def best_states(scores: Floats) -> list[int]:
    """Viterbi's search. ``scores`` is [units, state before, state after]; there is one state more than units."""
    high, fallen, after_flat, after_fallen = -np.inf, -np.inf, 0.0, -np.inf
    steps = []
    for columns in scores.transpose(0, 2, 1).tolist():
        step = [(high + a, fallen + b, after_flat + c, after_fallen + d) for a, b, c, d in columns]
        high, fallen, after_flat, after_fallen = map(max, step)
        steps.append(step)
    states = [int(State.AFTER_FLAT if after_flat >= after_fallen else State.AFTER_FALLEN)]
    for step in reversed(steps):
        ways = step[states[-1]]
        states.append(ways.index(max(ways)))
    return states[::-1]
