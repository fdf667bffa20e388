"""One instance for each occurrence of a target word, made as in section 4.2 of the paper."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from yomiwake.errors import InputError
from yomiwake.senses.layout import FULL_STOP

FOLDS = 5
_KYOGEN = re.compile("虎明|狂言")


@dataclass(frozen=True)
class Instance:
    forms: tuple[str, ...]
    """The sentence, in the corpus's own words."""
    position: int
    label: str
    work: str
    document: str = ""


@dataclass(frozen=True)
class Split:
    """Three, one and one fifth. The 4:1 split joins the first two, so every method has the same test instances."""

    train: list[Instance]
    dev: list[Instance]
    test: list[Instance]


def end_kyogen_sentences(forms: Sequence[str], starts: Sequence[bool]) -> list[str]:
    """A kyogen script has no full stops: write one in place of each 「, each 』 and each comma at a boundary."""
    at_boundary = [this or following for this, following in pairwise([*starts, True])]
    return [
        FULL_STOP if form in ("「", "』") or (form == "、" and boundary) else form
        for form, boundary in zip(forms, at_boundary, strict=True)
    ]


def sentences(tokens: pd.DataFrame) -> Iterator[tuple[list[str], pd.Index]]:
    """Each sentence's forms, and their rows in ``tokens``."""
    punctuated = set(tokens.work[tokens.form == FULL_STOP])
    for (work, _), document in tokens.groupby(["work", "document"], sort=False):
        forms, starts = document.form.tolist(), (document.sentence.diff() != 0).tolist()
        if work not in punctuated or _KYOGEN.search(str(work)):
            forms = end_kyogen_sentences(forms, starts)
        ends = [index + 1 for index, form in enumerate(forms) if form == FULL_STOP]
        # A text with none of these marks has only its boundaries to go by.
        ends = ends or [index for index, start in enumerate(starts) if start]
        for start, end in pairwise(sorted({0, *ends, len(forms)})):
            yield forms[start:end], document.index[start:end]


def collect(tokens: pd.DataFrame, *, max_words: int | None = None) -> dict[str, list[Instance]]:
    """The instances of the target words, the most frequent word first."""
    counts = tokens.word[tokens.target].value_counts(sort=False).sort_values(ascending=False, kind="stable")
    instances: dict[str, list[Instance]] = {str(word): [] for word in counts.index[:max_words]}
    wanted = tokens[tokens.target & tokens.word.isin(list(instances))]
    targets = {row: rest for row, *rest in wanted[["word", "label", "work", "document"]].itertuples()}
    for forms, rows in sentences(tokens):
        for position, row in enumerate(rows):
            if row in targets:
                word, label, work, document = targets[row]
                instances[word].append(Instance(tuple(forms), position, label, work, document))
    return instances


def split(
    word: str,
    instances: Sequence[Instance],
    *,
    seed: int,
    max_instances: int | None = None,
    test_documents: Collection[str] | None = None,
) -> Split:
    """Without ``test_documents``, shuffle across works as the paper does, so one sentence can be on both sides."""
    shuffled = random.Random(f"{seed} {word}").sample(instances, len(instances))[:max_instances]
    if test_documents is None:
        test, rest = shuffled[: len(shuffled) // FOLDS], shuffled[len(shuffled) // FOLDS :]
    else:
        test = [each for each in shuffled if each.document in test_documents]
        rest = [each for each in shuffled if each.document not in test_documents]
    if len(shuffled) < FOLDS or len(rest) < FOLDS - 1:
        raise InputError(f"'{word}' has {len(shuffled)} instances, too few to split in five: raise corpus.min_count")
    quarter = len(rest) // (FOLDS - 1)
    return Split(train=rest[quarter:], dev=rest[:quarter], test=test)
