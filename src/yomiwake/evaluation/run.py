"""Analyses annotated sentences, as a user would."""

from collections.abc import Iterable, Mapping, Sequence

from tqdm import tqdm

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.annotation import Sentence
from yomiwake.evaluation.judge import Results, judge


def judge_sets(analyzer: Analyzer, sets: Mapping[str, Sequence[Sentence]], *, label: str = "") -> Results:
    results = {}
    for name, sentences in sets.items():
        analyses = analyses_of(analyzer, [sentence.text for sentence in sentences], f"{label} {name}".strip())
        results[name] = judge(sentences, (analysis.morphemes for analysis in analyses))
    return results


def analyses_of(analyzer: Analyzer, texts: Sequence[str], label: str, *, alternatives: int = 0) -> Iterable[Analysis]:
    """A progress bar shows on a terminal."""
    analyses = analyzer.analyze_many(texts, alternatives=alternatives)
    return tqdm(analyses, label, len(texts), leave=False, unit="sentence", disable=None)
