"""A pretrained BERT-like encoder and its tokenizer, cut down to what the experiments use."""

import copy
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from yomiwake.errors import InputError
from yomiwake.training.options import Options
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

        self.options = Options.from_settings(settings.model_dump())
        self.device = torch.device("cuda" if self.options.uses_cuda else "cpu")
        self._frozen = _take_lowest_layers(self._model, settings.frozen_layers) if settings.frozen_layers else None
        self._frozen_states: dict[Instance, Tensor] = {}

    def fresh(self) -> PreTrainedModel:
        """A copy of the pretrained weights that are to be fine-tuned."""
        return copy.deepcopy(self._model).to(self.device)  # type: ignore[arg-type]

    def precision(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.options.uses_bf16)

    def inputs(self, instances: Sequence[Instance]) -> tuple[dict[str, Tensor], Tensor]:
        """What a ``fresh`` model takes for a batch, and the place of each target."""
        rows, positions = zip(*map(self.encode, instances), strict=True)
        ids = pad_sequence([torch.tensor(row) for row in rows], True, self.padding).to(self.device)
        mask = (torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])).long().to(self.device)
        if self._frozen is None:
            return {"input_ids": ids, "attention_mask": mask}, torch.tensor(positions)
        if not all(each in self._frozen_states for each in instances):
            with torch.no_grad(), self.precision():
                states = self._frozen.to(self.device)(input_ids=ids, attention_mask=mask).last_hidden_state  # type: ignore[arg-type]
            for instance, row, state in zip(instances, rows, states, strict=True):
                self._frozen_states.setdefault(instance, state[: len(row)].clone())
        states = pad_sequence([self._frozen_states[each] for each in instances], True)
        return {"inputs_embeds": states, "attention_mask": mask}, torch.tensor(positions)

    def encode(self, instance: Instance) -> tuple[list[int], int]:
        """Subword ids, and the place of the target's first. A long sentence loses its far ends, never the target."""
        at, reach = instance.position, self._context or self._room
        before = [piece for form in instance.forms[max(at - reach, 0) : at] for piece in self._pieces[form]]
        rest = [piece for form in instance.forms[at : at + reach + 1] for piece in self._pieces[form]]
        keep = max(self._room // 2, self._room - len(rest))
        before = before[max(len(before) - keep, 0) :]
        return [self._first, *before, *rest[: self._room - len(before)], self._last], len(before) + 1


class _AsGiven(nn.Module):
    """Stands in for the embeddings of a model that starts from another's states."""

    def forward(self, *, inputs_embeds: Tensor, **_: Any) -> Tensor:
        return inputs_embeds


def _take_lowest_layers(model: Any, count: int) -> PreTrainedModel:
    """Move the embeddings and the lowest layers out of ``model``, into a model of their own."""
    if count >= len(model.encoder.layer):
        raise InputError(f"frozen_layers is {count}, which leaves none of the encoder's layers to fine-tune")
    lowest = copy.deepcopy(model).eval()
    lowest.encoder.layer, model.encoder.layer = lowest.encoder.layer[:count], model.encoder.layer[count:]
    model.embeddings = _AsGiven()
    return lowest


def _load(settings: ExperimentSettings) -> tuple[Any, PreTrainedModel]:
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # Its report would list every weight of the pretraining heads.
    try:
        # Tohoku's tokenizers would run MeCab over words that the corpus has already cut.
        tokenizer = AutoTokenizer.from_pretrained(settings.encoder, do_word_tokenize=False)
        model = AutoModel.from_pretrained(settings.encoder, dtype=torch.float32)
    except (OSError, ValueError, ImportError) as error:
        raise InputError(f"cannot load the encoder '{settings.encoder}': {error}") from error
    finally:
        logging.set_verbosity(verbosity)
    if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id, tokenizer.unk_token_id):
        raise InputError(f"'{settings.encoder}' is not a BERT-like encoder: it lacks a CLS, SEP, PAD or UNK token")
    model.pooler = None  # Nothing reads it.
    return tokenizer, model


def _pieces(tokenizer: Any, form: str) -> list[int]:
    """At least one piece for every word. SentencePiece's bare word-start mark would stand before most of them."""
    pieces = tokenizer.tokenize(unicodedata.normalize("NFKC", form))
    return tokenizer.convert_tokens_to_ids([piece for piece in pieces if piece != _WORD_START] or [tokenizer.unk_token])
