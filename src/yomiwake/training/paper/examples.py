"""Annotated sentences as the model's inputs and outputs."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from yomiwake.annotation import Sentence, Word
from yomiwake.arrays import offsets_of
from yomiwake.engines.paper import vocabulary as tokens
from yomiwake.engines.paper.lines import Line, to_tokens
from yomiwake.engines.paper.words import FILE as WORDS_FILE
from yomiwake.errors import InputError
from yomiwake.text.kana import to_hiragana
from yomiwake.training.paper.settings import Settings
from yomiwake.training.paper.vocabulary import make_vocabulary

SUMMARY = "summary.json"
_SIDES = ("input_ids", "labels")


def write_examples(
    train: list[Sentence], pseudo: list[Sentence], dev: Mapping[str, list[Sentence]], settings: Settings, folder: Path
) -> dict[str, int]:
    """Write the vocabulary, the training words and the examples. Returns what was kept, and what was too long."""
    sets = {"train": train, "pseudo": list(first_copies(pseudo, settings.pseudo_copies))}
    sets |= {f"dev.{name}": sentences for name, sentences in dev.items() if not name.endswith((".nouns", ".inflected"))}
    sets = {name: [sentence.narrowed() for sentence in sentences] for name, sentences in sets.items()}
    words = Counter(word for sentence in sets["train"] + sets["pseudo"] for word in sentence.words)
    certain: Counter[str] = Counter()
    for word, count in words.items():
        if len(word.canonicals) == 1 and not word.respelled:
            certain[word.canonicals[0]] += count

    def line_of(word: Word) -> Line:
        """Of several right canonical forms, the model learns the one that is commonest where there is no doubt."""
        canonical = max(word.canonicals, key=certain.__getitem__, default=None)
        return Line(word.surface, to_hiragana(word.readings[0]), word.lemma, canonical)

    lines: Counter[Line] = Counter()
    entries: Counter[tuple[str | None, ...]] = Counter()
    for word, count in words.items():
        lines[line_of(word)] += count
        entries[(*line_of(word), word.pos, word.subpos, word.conj_type, word.conj_form)] += count
    vocabulary, rows = make_vocabulary(lines, settings.checkpoint, settings.vocabulary_size)
    tokens_of = cache(lambda word: to_tokens(line_of(word), vocabulary))

    folder.mkdir(parents=True, exist_ok=True)
    counts, longest = {"vocabulary": len(vocabulary)}, 0
    for name, sentences in sets.items():
        kept = []
        for sentence in sentences:
            source, target = vocabulary.source(sentence.text), [*chain(*map(tokens_of, sentence.words)), tokens.EOS]
            if len(source) <= settings.max_source_tokens and len(target) <= settings.max_target_tokens:
                kept.append((source, target))
                longest = max(longest, len(sentence.text))
        _write(folder / f"{name}.npz", kept)
        counts |= {name: len(kept), f"{name}.too_long": len(sentences) - len(kept)}
    if not counts["train"]:
        raise InputError("no training sentence fits in max_source_tokens and max_target_tokens")
    vocabulary.save(folder / tokens.FILE)
    # A character takes at most one token, so a text of max_length always fits in the encoder's window.
    max_length = min(longest, settings.max_source_tokens - len(vocabulary.source("")))
    summary = {"rows": rows, "max_length": max_length, "dev": [name[4:] for name in sets if name.startswith("dev.")]}
    (folder / SUMMARY).write_text(json.dumps(summary))
    commonest_first = [entry for entry, _ in entries.most_common()]
    (folder / WORDS_FILE).write_text(json.dumps(commonest_first, ensure_ascii=False), encoding="utf-8")
    return counts


def read_summary(folder: Path) -> dict[str, Any]:
    return json.loads((folder / SUMMARY).read_bytes())


def read_examples(folder: Path, *names: str) -> list[dict[str, torch.Tensor]]:
    examples = []
    for name in names:
        with np.load(folder / f"{name}.npz") as arrays:
            sides = [
                torch.from_numpy(arrays[side]).long().split(np.diff(arrays[f"{side}_at"]).tolist()) for side in _SIDES
            ]
        examples += [dict(zip(_SIDES, pair, strict=True)) for pair in zip(*sides, strict=True)]
    return examples


def collate(examples: list[dict[str, torch.Tensor]]) -> dict[str, Any]:
    sources = pad_sequence([example["input_ids"] for example in examples], batch_first=True, padding_value=tokens.PAD)
    labels = pad_sequence([example["labels"] for example in examples], batch_first=True, padding_value=-100)
    return {
        "input_ids": sources,
        "attention_mask": (sources != tokens.PAD).long(),
        "labels": labels,
        "use_cache": False,
    }


def first_copies(pseudo: Iterable[Sentence], copies: int) -> Iterator[Sentence]:
    seen: Counter[tuple[str, str]] = Counter()
    for sentence in pseudo:
        seen[sentence.corpus, sentence.id] += 1
        if seen[sentence.corpus, sentence.id] <= copies:
            yield sentence


def _write(path: Path, examples: Sequence[tuple[list[int], list[int]]]) -> None:
    arrays: dict[str, Any] = {}
    for index, side in enumerate(_SIDES):
        arrays[side] = np.fromiter(chain.from_iterable(example[index] for example in examples), np.int32)
        arrays[f"{side}_at"] = offsets_of([len(example[index]) for example in examples])
    np.savez_compressed(path, **arrays)
