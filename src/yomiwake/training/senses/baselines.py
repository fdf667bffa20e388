"""What a model has to beat. Both learn from the train and dev documents, and label the test targets."""

from collections.abc import Sequence
from itertools import compress, starmap

import pandas as pd
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from yomiwake.training.senses.corpus import by_sentence

Context = dict[str, str]


def most_frequent(tokens: pd.DataFrame) -> pd.Series:
    targets = tokens[tokens.target]
    usual = targets[targets.split != "test"].groupby("word").label.agg(lambda labels: labels.mode()[0])
    return targets.word[targets.split == "test"].map(usual)


def logistic_regression(tokens: pd.DataFrame) -> pd.Series:
    """One for each word."""
    sentences = (forms for [forms] in by_sentence(tokens, "form"))
    places = ((forms, at) for forms in sentences for at in range(len(forms)))
    targets = tokens[tokens.target].assign(context=list(starmap(context, compress(places, tokens.target))))
    predicted = most_frequent(tokens)
    for _, rows in targets.groupby("word"):
        train, test = rows[rows.split != "test"], rows[rows.split == "test"]
        if len(train):
            predicted[test.index] = regress(train.context.tolist(), train.label.tolist(), test.context.tolist())
    return predicted


def context(forms: Sequence[str], at: int) -> Context:
    """The word's form, and two words and one character on each side."""
    words = {f"word {by}": forms[at + by] if 0 <= at + by < len(forms) else "" for by in range(-2, 3)}
    return words | {"character -1": words["word -1"][-1:], "character 1": words["word 1"][:1]}


def regress(known: list[Context], labels: list[str], asked: list[Context]) -> list[str]:
    if not asked or len(set(labels)) == 1:
        return labels[:1] * len(asked)
    model = make_pipeline(DictVectorizer(), LogisticRegression(C=10, max_iter=1000))
    return model.fit(known, labels).predict(asked).tolist()
