"""Vectors for the meanings of words, from a pretrained encoder. They tell the model that カレー is like スープ."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from yomiwake.engines.compact.features.vectors import ACTIVATION_STEP, Vectors, to_bytes
from yomiwake.engines.compact.hashing import Hashes, hash_texts
from yomiwake.errors import InputError
from yomiwake.lexicon.sudachi import sudachi_dictionary
from yomiwake.lexicon.table import jumandic_table
from yomiwake.runtime.batching import batches
from yomiwake.training.options import cpu_has_bf16

_BATCH_TOKENS = 2000
_CONTENT = ("名詞", "動詞", "形容詞")


def word_vectors(texts: Iterable[str], settings: Mapping[str, Any]) -> tuple[Hashes, Vectors]:
    """``spellings`` and ``vectors`` as ``LearnedTables`` has them, for the words of the texts and of JumanDIC."""
    words = _vocabulary(texts)
    hashes, firsts = np.unique(hash_texts(words), return_index=True)
    meanings = _encode([words[index] for index in firsts], settings["encoder"], settings.get("revision"))
    meanings -= meanings.mean(axis=0)
    _, axes = np.linalg.eigh(meanings.T @ meanings)
    vectors = meanings @ axes[:, ::-1][:, : settings["dimensions"]]
    vectors /= np.sqrt(np.square(vectors).mean(axis=1, keepdims=True)).clip(min=1e-6)
    return hashes, to_bytes(np.concatenate([np.zeros_like(vectors[:1]), vectors]) / ACTIVATION_STEP)


def _vocabulary(texts: Iterable[str]) -> list[str]:
    """JumanDIC's edited words, in its spelling and in Sudachi's, and the words of the texts other than names."""
    columns = jumandic_table().columns()
    is_content = columns.tags.map(lambda tags: tags.startswith(_CONTENT) and "名," not in tags, bool)
    is_edited = columns.semantics.map(lambda semantics: "自動獲得" not in semantics, bool)
    canonicals = (columns.canonical.values[each] for each in np.unique(columns.canonical.ids[is_content & is_edited]))
    words = {canonical.partition("/")[0] for canonical in canonicals} - {""}
    tokenizer = sudachi_dictionary().tokenizer("A")
    for text in (*words, *texts):
        found = (word for word in tokenizer.tokenize(text) if not word.is_oov())
        words.update(word.normalized_form() for word in found if word.part_of_speech()[1] in ("普通名詞", "一般"))
    return sorted(words)


@torch.no_grad()
def _encode(words: list[str], name: str, revision: str | None) -> NDArray[np.float32]:
    """The mean of the encoder's last layer over each word, at unit length."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        encoder = AutoModel.from_pretrained(name, revision=revision, use_safetensors=True).eval()
    except OSError as error:
        raise InputError(f"cannot load the encoder '{name}' for data.word_vectors: {error}") from error
    if cpu_has_bf16():  # The vectors end as bytes, so this precision is enough.
        encoder = encoder.bfloat16()
    tokens = tokenizer(words)["input_ids"]
    by_length = sorted(range(len(words)), key=lambda index: len(tokens[index]))
    alike = (list(group) for _, group in groupby(by_length, key=lambda index: len(tokens[index])))
    groups = [batch for group in alike for batch in batches(group, lambda index: len(tokens[index]), _BATCH_TOKENS)]
    meanings = np.zeros((len(words), encoder.config.hidden_size), np.float32)
    for group in tqdm(groups, desc="Word vectors", unit="batch"):
        states = encoder(torch.tensor([tokens[index] for index in group])).last_hidden_state.float()
        meanings[group] = torch.nn.functional.normalize(states.mean(dim=1), dim=1).numpy()
    return meanings
