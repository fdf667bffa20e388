"""From annotated sentences to the arrays that the compact model trains on."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from yomiwake.engines.compact import entry_features, text_features
from yomiwake.engines.compact.hashing import Hashes, HashIndex
from yomiwake.engines.compact.knowledge import Knowledge, pack_words
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.lexicon import Counts, Lexicon, compile_words
from yomiwake.engines.compact.open_words import OpenTags
from yomiwake.lexicon.table import jumandic_table
from yomiwake.readings.cases import number_sentences
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.alignment import learn_spelling
from yomiwake.training.compact.census import FOLDS, Census, fold_of, tidy
from yomiwake.training.compact.examples import ENTRIES, SHAPES, TRAIN, dev_file
from yomiwake.training.compact.excerpts import Item, cut_or_keep, fragments
from yomiwake.training.compact.marked import read_marked
from yomiwake.training.compact.oracle import Oracle
from yomiwake.training.pipeline.inputs import Inputs

Columns = dict[str, np.ndarray]

_ITEMS_AT_ONCE = 250


def encode(inputs: Inputs, settings: Mapping[str, Any], examples: Path) -> dict[str, Any]:
    train, pseudo, dev = inputs.train, inputs.pseudo, inputs.dev
    data = settings["data"]
    marked = read_marked(Path(data["marked"])) if data["marked"] else []
    marked = [sentence for sentence in marked if sentence.text not in inputs.reserved]
    annotated = tidy(train) + marked
    census = Census(annotated)
    words, open_tags = compile_words(census.words), OpenTags(census.open_tags)
    lexicon = Lexicon(words, Counts(*census.counts()))
    encoder = _Encoder(Oracle(lexicon, open_tags), open_tags)

    copies = defaultdict(list)
    for copy in tidy(pseudo):
        copies[copy.corpus, copy.id].append(copy)
    folds: list[list[Item]] = [[] for _ in range(FOLDS)]
    for sentence in annotated + tidy(number_sentences(data["numbers"], 0)):
        folds[fold_of(sentence)].extend(cut_or_keep([sentence, *copies[sentence.corpus, sentence.id]]))
    for sentence in annotated[: len(train)]:
        folds[fold_of(sentence)].extend(fragments(sentence))
    parts: dict[str, list[Columns]] = {TRAIN: []}
    for fold, items in enumerate(tqdm(folds, desc="Encoding", unit="fold")):
        parts[TRAIN] += encoder.encode(items, Lexicon(words, Counts(*census.counts(without=fold))))
    for name, sentences in dev.items():
        parts[dev_file(name)] = list(encoder.encode([[sentence] for sentence in tidy(sentences)], lexicon))
    sets = {
        name: {key: np.concatenate([c[key] for c in part]) for key in part[0]} for name, part in parts.items() if part
    }

    entries = encoder.entries()
    text_vocabulary, entry_vocabulary = _vocabularies(sets[TRAIN], entries, data["min_count"])
    examples.mkdir(parents=True, exist_ok=True)
    np.save(examples / ENTRIES, HashIndex(entry_vocabulary)(entries))
    text_ids = HashIndex(text_vocabulary)
    for name, columns in sets.items():
        stored: dict[str, Any] = columns | {"text": text_ids(columns["text"])}
        np.savez(examples / name, **stored)
    shapes = {"text_vocabulary": len(text_vocabulary) + 1, "entry_vocabulary": len(entry_vocabulary) + 1}
    (examples / SHAPES).write_text(json.dumps(shapes))

    spelling = learn_spelling(chain(jumandic_table() if data["spell_from_dictionary"] else (), census.words))
    tables = (*census.counts(), text_vocabulary, entry_vocabulary)
    Knowledge(pack_words(census.words), census.open_tags, spelling, *tables).save(examples)
    return shapes | {"sentences": len(train), "marked": len(marked), "corpus_words": len(census.words)}


class _Encoder:
    """Numbers the kinds of candidate across all batches, by their features. Row 0 is no word."""

    def __init__(self, oracle: Oracle, open_tags: OpenTags) -> None:
        self._oracle = oracle
        self._extra = np.concatenate([open_tags.features, np.zeros_like(open_tags.features[:1])])
        self._numbers = {self._extra[-1].tobytes(): 0}

    def encode(self, items: Sequence[Item], lexicon: Lexicon) -> Iterator[Columns]:
        for start in range(0, len(items), _ITEMS_AT_ONCE):
            some = items[start : start + _ITEMS_AT_ONCE]
            sentences = [sentence for item in some for sentence in item]
            lattice = Lattice([Piece(sentence.text) for sentence in sentences], lexicon)
            columns = self._oracle.choices(sentences, lattice, lexicon)
            features = np.concatenate([lexicon.model_features(lattice.described), self._extra])
            used = np.unique(np.concatenate([columns["kinds"], columns["history"].ravel()]))
            numbers = np.zeros(len(features), np.int32)
            numbers[used] = [self._numbers.setdefault(row.tobytes(), len(self._numbers)) for row in features[used]]
            yield columns | {
                "versions": np.array([len(item) for item in some]),
                "text": text_features.text_features(lattice, lexicon),
                "history": numbers[columns["history"]],
                "kinds": numbers[columns["kinds"]],
                "lengths": columns["lengths"].astype(np.uint16),
                "evidence": columns["evidence"].astype(np.uint16),
            }

    def entries(self) -> Hashes:
        return np.frombuffer(b"".join(self._numbers), np.uint32).reshape(-1, entry_features.ENTRY_FEATURES)


def _vocabularies(train: Columns, entries: Hashes, least: int) -> tuple[Hashes, Hashes]:
    """The features seen often enough. Copies count for a share of their sentence, and identities only when right."""
    weights = (1 / train["versions"]).repeat(train["versions"])
    text = _frequent(train["text"], weights.repeat(train["characters"]), least)
    weights = weights.repeat(train["steps"]).repeat(train["candidates"])
    offered = np.bincount(train["kinds"], weights, len(entries))
    right = np.bincount(train["kinds"], weights * train["right"], len(entries))
    identities, others = np.split(entries, [entry_features.TAGS], axis=1)
    return text, np.union1d(_frequent(identities, right + offered / 10, least), _frequent(others, offered, least))


def _frequent(features: Hashes, weights: np.ndarray, least: int) -> Hashes:
    found = []
    for column in features.T:
        values, inverse = np.unique(column, return_inverse=True)
        found.append(values[(np.bincount(inverse, weights) > least - 0.5) & (values != 0)])
    return np.unique(np.concatenate(found))
