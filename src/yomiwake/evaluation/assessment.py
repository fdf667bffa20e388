"""A model's results on the user's files, alone or beside another model's."""

from collections.abc import Iterator
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.evaluation.bootstrap import Difference, compare_tallies
from yomiwake.evaluation.edits import Edit, edits_between
from yomiwake.evaluation.files import Material
from yomiwake.evaluation.judge import Judged, judge
from yomiwake.evaluation.marks import Checked, check, tally_marks
from yomiwake.evaluation.mistakes import Mistake, mistakes_in
from yomiwake.evaluation.run import analyses_of
from yomiwake.evaluation.scores import Tally, tally


class Outcome(NamedTuple):
    """What became of one sentence."""

    id: str
    analysis: Analysis
    mistakes: list[Mistake]
    right: int
    """How many fields of its words, or how many of its marks, are right."""


class Assessment(NamedTuple):
    outcomes: list[Outcome]
    judged: list[Judged]
    checked: list[Checked]

    @property
    def tallies(self) -> list[Tally]:
        """Of the annotated sentences and of the marked ones, as far as there are any."""
        return ([tally(self.judged)] if self.judged else []) + ([tally_marks(self.checked)] if self.checked else [])


class ChangedSentence(NamedTuple):
    id: str
    text: str
    verdict: str
    """``better`` or ``worse`` by the labels, or else ``changed``."""
    edits: list[Edit]


def assess(analyzer: Analyzer, material: Material, *, label: str = "") -> Assessment:
    outcomes, checked = [], []
    analyses = list(analyses_of(analyzer, [sentence.text for sentence in material.annotated], label))
    judged = judge(material.annotated, (analysis.morphemes for analysis in analyses))
    for each, analysis in zip(judged, analyses, strict=True):
        outcomes.append(Outcome(each.sentence.id, analysis, mistakes_in(each), sum(map(sum, each.of_gold))))
    texts = [line.text for line in material.lines]
    for line, analysis in zip(material.lines, analyses_of(analyzer, texts, label), strict=True):
        if line.marks:
            checked.append(result := check(line, analysis))
            outcomes.append(Outcome(line.place, analysis, result.mistakes, result.outcomes.count(None)))
        else:
            outcomes.append(Outcome(line.place, analysis, [], 0))
    return Assessment(outcomes, judged, checked)


def differences(new: Assessment, old: Assessment) -> dict[str, Difference]:
    pairs = zip(new.tallies, old.tallies, strict=True)
    return {score: difference for pair in pairs for score, difference in compare_tallies(*pair).items()}


def changed_sentences(new: Assessment, old: Assessment) -> Iterator[ChangedSentence]:
    for after, before in zip(new.outcomes, old.outcomes, strict=True):
        if edits := edits_between(before.analysis, after.analysis):
            gain = after.right - before.right
            verdict = "better" if gain > 0 else "worse" if gain < 0 else "changed"
            yield ChangedSentence(after.id, after.analysis.text, verdict, edits)
