"""Runs a model on a table of labelled tokens: on the tokens as given, or on the raw text that they spell."""

import pandas as pd

from yomiwake.senses.tagger import SenseTagger, Word
from yomiwake.training.senses.corpus import by_sentence


def tagged(tagger: SenseTagger, tokens: pd.DataFrame) -> pd.DataFrame:
    """The table with the columns ``sense``, ``confidence`` and ``correct`` added."""
    sentences = (list(zip(forms, words, strict=True)) for forms, words in by_sentence(tokens, "form", "word"))
    senses = [sense or (None, float("nan")) for sentence in tagger.tag_many(sentences) for sense in sentence]
    results = tokens.join(pd.DataFrame(senses, columns=["sense", "confidence"], index=tokens.index))
    return results.assign(correct=results.sense == results.label)


def raw_text(tokens: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """A line for each document, with no sign of where words or sentences end; and the words with their offsets."""
    forms = tokens.form.mask(tokens.form == "", " ")
    breaks = (tokens.document != tokens.document.shift()).map({True: "\n", False: ""})
    ends = (breaks + forms).str.len().cumsum()
    words = tokens.assign(start=ends - forms.str.len(), end=ends)
    return "".join((breaks + forms).tolist()), words[tokens.form != ""]


def tagged_text(tagger: SenseTagger, tokens: pd.DataFrame) -> pd.DataFrame:
    """The right words and the found ones, joined on their offsets. ``side`` is ``both`` where they agree on those."""
    text, right = raw_text(tokens)
    found = pd.DataFrame(tagger.tag_text(text), columns=list(Word._fields))
    found = found[["start", "end", "sense", "confidence", "pos"]].rename(columns={"pos": "found_pos"})
    words = right.merge(found, how="outer", on=["start", "end"], indicator="side")
    return words.assign(correct=(words.side == "both") & (words.sense == words.label))
