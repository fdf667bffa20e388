"""Which of the user's files make one field, and which unlabelled text belongs to it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from yomiwake.training.adapt.field import content_words
from yomiwake.training.adapt.labels import Corrections
from yomiwake.training.adapt.passages import Choice, Passage

_MOST_FIELDS = 8
"""More files than this are the documents of one field, as in ``adapt *.knp``."""


class Field(NamedTuple):
    files: list[int]
    """Their places among the arguments."""
    corrections: Corrections
    unlabelled: list[str]


def group_files(files: Sequence[Corrections], texts: Sequence[list[str]]) -> list[Field]:
    """Each file that corrects a word is a field, unless an earlier field has most of its words already."""
    correcting = [number for number, file in enumerate(files) if file.taught]
    groups: list[list[int]] = []
    for number in correcting:
        words = set(files[number].taught)
        for group in groups:
            if len(correcting) > _MOST_FIELDS or 2 * len(words.intersection(_taught(files, group))) > len(words):
                group.append(number)
                break
        else:
            groups.append([number])
    fields = [Field(group, _corrections(files, group), []) for group in groups]
    for sentences in texts:
        _nearest(fields, sentences).unlabelled.extend(sentences)
    return fields


def _taught(files: Sequence[Corrections], numbers: Sequence[int]) -> list[Choice]:
    return list(dict.fromkeys(choice for number in numbers for choice in files[number].taught))


def _corrections(files: Sequence[Corrections], group: list[int]) -> Corrections:
    """The group's passages, and those of other files with the labels that confirm the model, as counter-examples."""
    passages: list[Passage] = []
    for number, file in enumerate(files):
        left_out = set() if number in group else set(file.taught)
        for passage in file.passages:
            labels = tuple(label for label in passage.labels if label.choice not in left_out)
            if labels or number in group:
                passages.append(passage._replace(labels=labels))
    return Corrections(passages, _taught(files, group))


def _nearest(fields: list[Field], sentences: list[str]) -> Field:
    """The field whose own words, which no other field has, are commonest in the sentences."""
    if len(fields) == 1:
        return fields[0]
    counts = _words(sentences)
    vocabularies = [_words([each.text for each in field.corrections.of_the_field()]) for field in fields]
    owners = Counter(word for vocabulary in vocabularies for word in vocabulary)
    overlaps = [sum(counts[word] for word in vocabulary if owners[word] == 1) for vocabulary in vocabularies]
    return fields[overlaps.index(max(overlaps))]


def _words(sentences: list[str]) -> Counter[str]:
    return Counter(token.spelling for tokens in content_words(sentences) for token in tokens)
