"""Bundles of every released format, trained on the toy corpora, must go on giving the answers that they gave then.

Never rewrite the files in ``stored``. A new format adds its own.
"""

from pathlib import Path

import pytest

from yomiwake import Analyzer, InputError
from yomiwake.senses import SenseTagger

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("answers", sorted(STORED.glob("*.tsv")), ids=lambda path: path.stem)
def test_an_analyser_gives_its_stored_answers(answers):
    analyzer = Analyzer(answers.with_suffix(""))
    for sentence in answers.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines()]
        words = analyzer.analyze("".join(row[0] for row in rows))
        assert [[*word[:3], word.canonical or "*", word.pos] for word in words] == [row[:5] for row in rows]
        assert [word.confidence for word in words] == pytest.approx([float(row[5]) for row in rows], abs=0.02)


def test_a_sense_tagger_gives_its_stored_answers():
    tagger = SenseTagger(STORED / "senses-1")
    wash = tagger.tag([("手", "手"), ("を", "を"), ("洗ふ", "洗う"), ("。", "。")])[0]
    attempt = tagger.tag([("手", "手"), ("を", "を"), ("尽くす", "尽くす"), ("。", "。")])[0]
    assert (wash.label, attempt.label) == ("1.5603", "1.3081")
    assert (wash.confidence, attempt.confidence) == pytest.approx((0.9843, 0.9895), abs=0.001)
    with pytest.raises(InputError, match="reads only tables"):
        tagger.tag_text("手を洗ふ。")


def test_a_tagger_of_raw_text_gives_its_stored_answers():
    words = SenseTagger(STORED / "senses-2").tag_text("手を洗ふ。手を尽くす。")
    wash, attempt = (word for word in words if word.surface == "手")
    assert (wash.sense, attempt.sense) == ("1.5603", "1.3081")
    assert (wash.confidence, attempt.confidence) == pytest.approx((0.9994, 0.9997), abs=0.001)
