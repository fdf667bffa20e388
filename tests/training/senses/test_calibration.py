import numpy as np
import pytest

from yomiwake.senses.confidence import confidences, signs
from yomiwake.senses.lexicon import Entry, Meaning, Source
from yomiwake.senses.model import Guess
from yomiwake.training.senses.calibration import Answers, fit_weights


def sentence(seen):
    return [Guess(0, 1, "", Entry(Meaning("造", "", "", "", seen), Source.SEEN, seen), 0.99)]


def test_a_word_seen_once_is_only_as_sure_as_such_words_are_right():
    right = np.concatenate([np.arange(5000) < 3000, np.arange(5000) < 4950])
    weights = fit_weights([Answers(signs([sentence(1)] * 5000 + [sentence(500)] * 5000), right)])
    assert confidences([sentence(1), sentence(500)], weights) == pytest.approx([0.6, 0.99], abs=0.02)
