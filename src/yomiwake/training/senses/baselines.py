"""What the all-words model has to beat. Both learn from the train and dev documents, and label the test targets."""

import pandas as pd
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def most_frequent(tokens: pd.DataFrame) -> pd.Series:
    targets = tokens[tokens.target]
    usual = targets[targets.split != "test"].groupby("word").label.agg(lambda labels: labels.mode()[0])
    return targets.word[targets.split == "test"].map(usual)


def logistic_regression(tokens: pd.DataFrame) -> pd.Series:
    """One for each word, on its form and on two words and one character each side."""
    forms = tokens.groupby("sentence").form
    context = pd.DataFrame({f"word {offset}": forms.shift(-offset, fill_value="") for offset in range(-2, 3)})
    context["character -1"], context["character 1"] = context["word -1"].str[-1:], context["word 1"].str[:1]
    predicted = most_frequent(tokens)
    for _, rows in tokens[tokens.target].groupby("word"):
        train, test = rows[rows.split != "test"], rows[rows.split == "test"]
        if len(test) and train.label.nunique() > 1:
            model = make_pipeline(DictVectorizer(), LogisticRegression(C=10, max_iter=1000))
            model.fit(context.loc[train.index].to_dict("records"), train.label)
            predicted[test.index] = model.predict(context.loc[test.index].to_dict("records"))
    return predicted
