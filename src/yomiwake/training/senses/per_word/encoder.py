"""A pretrained BERT-like encoder and its tokenizer, cut down to what the experiments use."""

import copy
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from yomiwake.errors import InputError
from yomiwake.training.senses.per_word.instances import Instance
from yomiwake.training.senses.settings import ExperimentSettings

_WORD_START = "▁"


class Encoder:
    def __init__(self, settings: ExperimentSettings, forms: Mapping[str, int]) -> None:
        """``forms`` counts every form of the corpus."""
        tokenizer, self._model = _load(settings)
        self.parameters = self._model.num_parameters()
        """How many a per-word model has as it would be deployed, with the whole vocabulary."""
        self._context = settings.context_words
        self._room = min(tokenizer.model_max_length, self._model.config.max_position_embeddings - 2) - 2

        pieces = {form: _pieces(tokenizer, form) for form in forms}
        counts = Counter[int]()
        for form, ids in pieces.items():
            for piece in ids:
                counts[piece] += forms[form]
        self.unknown_rate = 100 * counts[tokenizer.unk_token_id] / counts.total()
        """The percentage of the corpus's subword tokens that the tokenizer does not know."""

        # Embeddings that the corpus never uses get no gradient, yet they are most of a multilingual model. The ids
        # up to the padding stay where they are, because RoBERTa numbers positions by comparing with it.
        marks = (tokenizer.cls_token_id, tokenizer.sep_token_id)
        kept = sorted({*range(tokenizer.pad_token_id + 1), *marks, *counts})
        renumbered = {old: new for new, old in enumerate(kept)}
        self._pieces = {form: [renumbered[piece] for piece in ids] for form, ids in pieces.items()}
        self._first, self._last = (renumbered[mark] for mark in marks)
        self.padding: int = tokenizer.pad_token_id
        weights = self._model.get_input_embeddings()(torch.tensor(kept)).detach()
        self._model.set_input_embeddings(nn.Embedding.from_pretrained(weights, False, self.padding))

    def fresh(self) -> PreTrainedModel:
        """A copy of the pretrained weights."""
        return copy.deepcopy(self._model)

    def encode(self, instance: Instance) -> tuple[list[int], int]:
        """Subword ids, and the place of the target's first. A long sentence loses its far ends, never the target."""
        at, reach = instance.position, self._context or self._room
        before = [piece for form in instance.forms[max(at - reach, 0) : at] for piece in self._pieces[form]]
        rest = [piece for form in instance.forms[at : at + reach + 1] for piece in self._pieces[form]]
        keep = max(self._room // 2, self._room - len(rest))
        before = before[max(len(before) - keep, 0) :]
        return [self._first, *before, *rest[: self._room - len(before)], self._last], len(before) + 1


def _load(settings: ExperimentSettings) -> tuple[Any, PreTrainedModel]:
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # Its report would list every weight of the layers left out.
    try:
        config = AutoConfig.from_pretrained(settings.encoder)
        config.num_hidden_layers = min(config.num_hidden_layers, settings.layers or config.num_hidden_layers)
        # Tohoku's tokenizers would run MeCab over words that the corpus has already cut.
        tokenizer = AutoTokenizer.from_pretrained(settings.encoder, do_word_tokenize=False)
        model = AutoModel.from_pretrained(settings.encoder, config=config, dtype=torch.float32)
    except (OSError, ValueError, ImportError) as error:
        raise InputError(f"cannot load the encoder '{settings.encoder}': {error}") from error
    finally:
        logging.set_verbosity(verbosity)
    if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id, tokenizer.unk_token_id):
        raise InputError(f"'{settings.encoder}' is not a BERT-like encoder: it lacks a CLS, SEP, PAD or UNK token")
    return tokenizer, model


def _pieces(tokenizer: Any, form: str) -> list[int]:
    """At least one piece for every word. SentencePiece's bare word-start mark would stand before most of them."""
    pieces = tokenizer.tokenize(unicodedata.normalize("NFKC", form))
    return tokenizer.convert_tokens_to_ids([piece for piece in pieces if piece != _WORD_START] or [tokenizer.unk_token])
