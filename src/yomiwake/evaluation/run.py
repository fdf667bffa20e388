"""Analyses annotated sentences, as a user would."""

from collections.abc import Mapping, Sequence

from tqdm import tqdm

from yomiwake.analyzer import Analyzer
from yomiwake.annotation import Sentence
from yomiwake.evaluation.judge import Results, judge


def judge_sets(analyzer: Analyzer, sets: Mapping[str, Sequence[Sentence]], *, label: str = "") -> Results:
    """A progress bar shows on a terminal."""
    results = {}
    for name, sentences in sets.items():
        analyses = analyzer.analyze_many([sentence.text for sentence in sentences])
        shown = tqdm(analyses, f"{label} {name}".strip(), len(sentences), leave=False, unit="sentence", disable=None)
        results[name] = judge(sentences, (analysis.morphemes for analysis in shown))
    return results
