"""Trains the all-words model."""

import random
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

from yomiwake.errors import InputError
from yomiwake.senses.tagger import VOCABULARY
from yomiwake.senses.vocabulary import Vocabulary
from yomiwake.senses.windows import batches, cut
from yomiwake.training.senses.corpus import by_sentence
from yomiwake.training.senses.network import IGNORED, Learner
from yomiwake.training.senses.settings import NetworkSettings
from yomiwake.training.trainer import Options, fingerprint, fit

_MOST_HINTS = 512


def train(corpus: Path, settings: NetworkSettings, checkpoints: Path, trained: Path) -> None:
    """Write to ``trained`` the vocabulary, the curves and the weights that did best on the dev documents."""
    tokens = pd.read_parquet(corpus)
    training, dev = (tokens[tokens.split == split] for split in ("train", "dev"))
    sentences = list(by_sentence(training, "form", "word", "label", "hint"))
    vocabulary = Vocabulary.build(sentences, min_count=settings.min_feature_count)
    if not vocabulary.choices:
        raise InputError("no word has more than one label in the training documents")
    hints = {hint: index for index, (hint, _) in enumerate(Counter(training.hint).most_common(_MOST_HINTS))}
    torch.manual_seed(settings.seed)
    learner = Learner(vocabulary, settings, hints=len(hints))
    fit(
        learner,
        train=examples(vocabulary, training, settings, hints),
        dev={"documents": examples(vocabulary, dev, settings, hints)},
        collate=lambda items: items[0],
        options=Options.from_settings(
            settings.model_dump(), optimizer="adamw_fused", warmup_steps=0.03, max_grad_norm=0
        ),
        identity=fingerprint(settings.model_dump(), [corpus]),
        checkpoints=checkpoints,
        trained=trained,
    )
    vocabulary.save(trained / VOCABULARY)


def examples(
    vocabulary: Vocabulary, tokens: pd.DataFrame, settings: NetworkSettings, hints: Mapping[str, int]
) -> list[dict[str, Tensor]]:
    """Whole batches. A label that its word never had in training cannot be learnt or scored, and is ignored."""
    words, labels = tokens.word.tolist(), tokens.label.tolist()
    hint_ids = torch.tensor([hints.get(hint, IGNORED) for hint in tokens.hint])
    windows = list(cut(vocabulary, ((f, w) for f, w in by_sentence(tokens, "form", "word")), settings.window))
    random.Random(settings.seed).shuffle(windows)

    def gold(at: int) -> int:
        known = vocabulary.labels[words[at]]
        return known.index(labels[at]) if labels[at] in known else IGNORED

    return [
        {name: torch.from_numpy(array) for name, array in batch.inputs.items()}
        | {
            "labels": torch.tensor([gold(at) for at in batch.targets]),
            "hints": torch.cat([hint_ids[each.start : each.start + len(each.features)] for each in batch.windows]),
        }
        for batch in batches(vocabulary, windows, words, settings.batch_tokens)
    ]
