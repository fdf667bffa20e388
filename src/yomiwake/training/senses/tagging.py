"""Runs an exported model on a table of labelled tokens."""

import pandas as pd

from yomiwake.senses.tagger import SenseTagger
from yomiwake.training.senses.corpus import by_sentence


def tagged(tagger: SenseTagger, tokens: pd.DataFrame) -> pd.DataFrame:
    """The table with the columns ``sense``, ``confidence`` and ``correct`` added."""
    sentences = (list(zip(forms, words, strict=True)) for forms, words in by_sentence(tokens, "form", "word"))
    senses = [sense or (None, float("nan")) for sentence in tagger.tag_many(sentences) for sense in sentence]
    results = tokens.join(pd.DataFrame(senses, columns=["sense", "confidence"], index=tokens.index))
    return results.assign(correct=results.sense == results.label)
