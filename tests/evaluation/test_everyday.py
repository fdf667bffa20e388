from pathlib import Path

from yomiwake.evaluation.everyday import read_cases
from yomiwake.formats.marked import read_lines
from yomiwake.training.pipeline.inputs import Reserved

ROOT = Path(__file__).parents[2]


def test_no_evaluation_sentence_is_a_training_line():
    training = Reserved(line.text for line in read_lines(ROOT / "data/readings/train"))
    files = [*ROOT.glob("examples/*/held-out.txt"), *ROOT.glob("examples/*/ordinary.txt")]
    texts = [case.text for case in read_cases()] + [line.text for file in files for line in read_lines(file)]
    assert len(texts) > 500
    assert [text for text in texts if text in training] == []
