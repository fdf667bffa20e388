"""Scores accents against JSUT's. A phrase is right when its sounds, both its ends and its fall are."""

from collections import Counter
from collections.abc import Sequence

from yomiwake.accent.entries import parse
from yomiwake.speech.morae import split_morae, with_vowels_spelled
from yomiwake.speech.vowels import lengthen
from yomiwake.training.accent.corpus import Labelled


def score(labelled: Sequence[Sequence[Labelled]], predicted: Sequence[Sequence[Labelled]]) -> dict[str, float]:
    """In percent: the F1 of the phrases, the sentences with every phrase right, and the F1 of the pauses."""
    pairs = list(zip(labelled, predicted, strict=True))
    phrases = [[list(map(_as_heard, sentence)) for sentence in pair] for pair in pairs]
    pauses = [[[_as_heard(phrase)[0][-2:] for phrase in each if phrase.pause] for each in pair] for pair in pairs]
    sentences = 100 * sum(first == second for first, second in phrases) / len(phrases)
    return {"phrases": _f1(phrases), "sentences": round(sentences, 2), "pauses": _f1(pauses)}


def by_rules(text: str) -> list[Labelled]:
    """The baseline: haqumei's readings, with the accents of OpenJTalk's rules."""
    phrases: dict[int, Labelled] = {}
    for word in parse(text):
        morae = phrases[word.phrase].morae if word.phrase in phrases else ()
        phrases[word.phrase] = Labelled(morae + word.entry.morae, word.phrase_accent, text.startswith("、", word.end))
    return list(phrases.values())


def _as_heard(phrase: Labelled) -> tuple[str, int]:
    """トウ, トオ and トー are one, and so are イウ and ユー."""
    spelled = "".join(with_vowels_spelled(split_morae("".join(phrase.morae).lstrip("ー"))))
    return lengthen(spelled.replace("イウ", "ユウ")), phrase.accent if phrase.accent < len(phrase.morae) else 0


def _f1(pairs: Sequence[Sequence[Sequence[object]]]) -> float:
    right = sum((Counter(first) & Counter(second)).total() for first, second in pairs)
    return round(200 * right / sum(len(first) + len(second) for first, second in pairs), 2)
