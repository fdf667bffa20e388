"""Floors for the model inside the package. The sentences are model-labelled; .ci/check_shipped.py uses JSUT's."""

import pytest

from yomiwake import Analyzer
from yomiwake.evaluation.everyday import read_cases
from yomiwake.training.compact.rehearsal import REHEARSAL, read_rehearsal


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer()


@pytest.fixture(scope="module")
def taught(analyzer):
    return "\n".join(read_rehearsal(analyzer.bundle.file(REHEARSAL)))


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
    ("word", "text", "reading"),
    [
        ("今夏", "今夏は暑い。", "こんかはあつい。"),
        ("今秋", "今秋に発売する。", "こんしゅうにはつばいする。"),
        ("祖師谷", "祖師谷に住む。", "そしがやにすむ。"),
    ],
)
def test_it_reads_words_that_jumandic_lacks_and_that_no_training_line_has(analyzer, taught, word, text, reading):
    assert word not in taught
    assert analyzer.analyze(text).reading == reading


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("鳩ヶ森に住む。", "はとがもりにすむ。"),
        ("五ヶ国を回った。", "ごかこくをまわった。"),
        ("明日は皆で川へ行く。", "あしたはみなでかわへいく。"),
        ("そんな金を誰が払うのか。", "そんなかねをだれがはらうのか。"),
    ],
)
def test_it_gives_frequent_words_their_usual_readings(analyzer, text, reading):
    assert analyzer.analyze(text).reading == reading
