"""Trains the all-words model."""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import torch

from yomiwake.senses.lattice import Lattices
from yomiwake.senses.lexicon import Lexicon
from yomiwake.senses.model import LEXICON, NAMES, Names
from yomiwake.training.senses.examples import Batch, batches, feature_names, respelled, windows, with_plain_forms
from yomiwake.training.senses.lexicon import build_lexicon
from yomiwake.training.senses.network import Committee, Learner
from yomiwake.training.senses.settings import NetworkSettings
from yomiwake.training.trainer import Options, fingerprint, fit

_MOST_HINTS = 256
_FOLDS = 5


class Material(NamedTuple):
    lexicon: Lexicon
    names: Names
    train: list[Batch]
    dev: list[Batch]


class Run(NamedTuple):
    """One model to train: the real one, or one that leaves a corpus out to show what happens on unfamiliar text."""

    left_out: str | None
    trained: Path
    bundle: Path

    def own(self, tokens: pd.DataFrame) -> pd.DataFrame:
        return tokens[tokens.corpus != self.left_out]


def runs(tokens: pd.DataFrame, out: Path) -> list[Run]:
    """The real model first."""
    corpora = list(tokens.corpus.unique())
    apart = [Run(name, out / "trained_without" / name, out / "without" / name) for name in corpora]
    return [Run(None, out / "trained", out / "bundle"), *(apart if len(corpora) > 1 else [])]


def train(
    tokens: pd.DataFrame, settings: NetworkSettings, *, labels_are_lexemes: bool, checkpoints: Path, trained: Path
) -> None:
    """Write to ``trained`` the lexicon, the names, the curves and the weights that did best on the dev documents."""
    material = prepare(tokens, settings, labels_are_lexemes=labels_are_lexemes)
    torch.manual_seed(settings.seed)
    committee = Committee(settings, features=len(material.names.features), hints=len(material.names.pos))
    fit(
        Learner(committee, settings),
        train=material.train,
        dev={"documents": material.dev},
        collate=lambda items: items[0],
        options=Options.from_settings(
            settings.model_dump(), optimizer="adamw_fused", warmup_steps=0.03, max_grad_norm=0
        ),
        identity=fingerprint([settings.model_dump(), int(pd.util.hash_pandas_object(tokens).sum())], []),
        checkpoints=checkpoints,
        trained=trained,
    )
    material.lexicon.save(trained / LEXICON)
    material.names.save(trained / NAMES)


def prepare(tokens: pd.DataFrame, settings: NetworkSettings, *, labels_are_lexemes: bool) -> Material:
    """Each fold of the documents finds its words in a lexicon of the other folds.

    The network so meets new words and new spellings as often as it will in a text that training never saw.
    It gets each sentence twice: as raw text, and as tokens.
    """
    training, dev = (with_plain_forms(tokens[tokens.split == split]) for split in ("train", "dev"))
    fold_numbers = pd.factorize(training.document)[0] % _FOLDS
    folds = [training[fold_numbers == number] for number in range(fold_numbers.max() + 1)]
    features = feature_names(folds, min_count=settings.min_feature_count)
    hints = Counter(zip(training.hint.tolist(), training.pos.tolist(), strict=True)).most_common(_MOST_HINTS)
    hint_ids = {hint: number for number, ((hint, _), _) in enumerate(hints)}

    rng, examples = random.Random(settings.seed), []
    for fold in folds:
        others = training.drop(fold.index) if len(folds) > 1 else training
        lattices = Lattices(build_lexicon(others, labels_are_lexemes=labels_are_lexemes), features)
        examples += [(lattices, each) for each in windows(respelled(fold, settings.respelled, rng), settings.window)]
    rng.shuffle(examples)
    lexicon = build_lexicon(training, labels_are_lexemes=labels_are_lexemes)
    lattices = Lattices(lexicon, features)
    dev_examples = [(lattices, each) for each in windows(dev, settings.window)]
    train_batches, dev_batches = (
        [batch for way in (False, True) for batch in batches(each, hint_ids, settings.batch_characters, divided=way)]
        for each in (examples, dev_examples)
    )
    return Material(lexicon, Names(features, [pos for (_, pos), _ in hints]), train_batches, dev_batches)
