"""Analyses made from annotated sentences, right or wrong on purpose."""

from yomiwake.evaluation.judge import by_start, judge
from yomiwake.morpheme import Morpheme


def perfect(sentence):
    return [
        Morpheme(w.surface, w.readings[0], w.lemma, next(iter(w.canonicals), None), *w[4:8], at, at + len(w.surface))
        for at, w in by_start(sentence.words)
    ]


def altered(sentence, index=0, **fields):
    morphemes = perfect(sentence)
    morphemes[index] = morphemes[index]._replace(**fields)
    return morphemes


def recut(*surfaces):
    return [Morpheme(surface, surface, surface, None, "名詞", None, None, None, 0, 0) for surface in surfaces]


def misreading(sentences, wrong):
    """Judged sentences. Those whose index is in ``wrong`` have their first word misread."""
    return judge(sentences, (altered(s, reading="ぬ") if i in wrong else perfect(s) for i, s in enumerate(sentences)))
