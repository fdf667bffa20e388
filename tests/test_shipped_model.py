"""Floors for the model inside the package. The sentences are model-labelled; .ci/check_shipped.py uses JSUT's."""

import pytest

from yomiwake import Analyzer
from yomiwake.evaluation.everyday import read_cases


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer()


def test_it_comes_from_the_default_preset_on_a_clean_commit(analyzer):
    provenance = analyzer.bundle.provenance
    assert (provenance["preset"], provenance["git"]["dirty"]) == ("compact", False)


def test_it_reads_everyday_sentences(analyzer):
    cases = read_cases()
    analyses = analyzer.analyze_many([case.text for case in cases])
    assert sum(case.accepts(analysis.reading) for case, analysis in zip(cases, analyses, strict=True)) > 0.95 * len(
        cases
    )


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("御社の志", "おんしゃのこころざし"),
        ("今夏は暑い。", "こんかはあつい。"),
        ("彼は狼狽えた。", "かれはうろたえた。"),
        ("高田馬場で降りる。", "たかだのばばでおりる。"),
    ],
)
def test_it_reads_words_that_jumandic_lacks(analyzer, text, reading):
    assert analyzer.analyze(text).reading == reading
