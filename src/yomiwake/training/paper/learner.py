"""Aids that make a small T5 learn sooner. They change how it is trained, and leave a plain T5."""

import math
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from yomiwake.engines.paper.vocabulary import FIRST_TEXT, Vocabulary
from yomiwake.lexicon.table import jumandic_table
from yomiwake.training.options import Options
from yomiwake.training.paper.model import T5
from yomiwake.training.paper.sequences import IGNORED, Words, collate, padded, pointers_of, text_of
from yomiwake.training.paper.settings import Aids

_LEAST_WEIGHT = 1e-6
"""Keeps the logarithm of an attention weight finite."""


class Learner(nn.Module):
    """A T5 whose ``forward`` returns the training loss, or in evaluation the plain cross-entropy."""

    def __init__(self, model: T5, vocabulary: Vocabulary, aids: Aids) -> None:
        super().__init__()
        self.model, self._vocabulary, self._aids = model, vocabulary, aids
        model.set_attn_implementation("eager")  # The fused kinds do not return their weights.
        self.traits = None
        if aids.shared_traits:
            numbers: dict[Hashable, int] = {}
            rows = [
                [numbers.setdefault(trait, len(numbers)) for trait in enumerate(_traits(piece))]
                for piece in vocabulary.pieces
            ]
            self.traits_of: Tensor
            self.register_buffer("traits_of", torch.tensor(rows), persistent=False)
            self.traits = nn.Embedding(len(numbers), model.config.d_model)
            with torch.no_grad():  # A token's own vector and its traits share the spread that it had.
                model.shared.weight /= math.sqrt(1 + len(rows[0]))
                self.traits.weight.normal_(std=model.shared.weight.std().item())

    def collate(self, runs: Sequence[Words]) -> dict[str, Any]:
        vocabulary, batch = self._vocabulary, collate(runs, self._vocabulary)
        sources = [
            ids[mask == 1].tolist() for ids, mask in zip(batch["input_ids"], batch["attention_mask"], strict=True)
        ]
        pointers = [pointers_of(words, source, vocabulary) for words, source in zip(runs, sources, strict=True)]
        texts = list(map(text_of, runs))
        matching = {
            token
            for text in texts
            for start in range(len(text))
            for token in vocabulary.matches(text, start, len(text))
        }
        return batch | {"pointers": padded(pointers, 0), "matching": torch.tensor(sorted(matching))}

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor, pointers: Tensor, matching: Tensor, **_: Any
    ) -> Tensor:
        """``pointers`` is shaped as ``labels``. ``matching`` lists the tokens that occur anywhere in the texts."""
        model, real = self.model, labels != IGNORED
        previous = model._shift_right(labels)
        tokens, log_weights = self._scored_tokens(torch.cat([matching, input_ids.flatten(), labels[real]]))
        column_of = tokens.new_zeros(len(self._vocabulary))
        column_of[tokens] = torch.arange(len(tokens), device=tokens.device)
        table = self._embeddings(tokens)

        encoded = model.encoder(
            inputs_embeds=functional.embedding(column_of[input_ids], table), attention_mask=attention_mask
        )
        decoded = model.decoder(
            inputs_embeds=functional.embedding(column_of[previous], table),
            encoder_hidden_states=encoded.last_hidden_state,
            encoder_attention_mask=attention_mask,
            use_cache=False,
            output_attentions=True,
        )
        head = table if model.config.tie_word_embeddings else model.lm_head.weight[tokens]
        scale = model.config.d_model**-0.5 if getattr(model.config, "scale_decoder_outputs", False) else 1.0
        logits = functional.linear(decoded.last_hidden_state.flatten(0, 1), head * scale, log_weights)
        columns = torch.where(real, column_of[labels.clamp(min=0)], IGNORED)
        loss = functional.cross_entropy(logits, columns.flatten(), ignore_index=IGNORED)
        if self.training and self._aids.guided_attention:
            loss = loss + self._aids.guided_attention * _misses(decoded.cross_attentions, pointers)[real].mean()
        return loss

    def optimizer(self, options: Options) -> torch.optim.Optimizer:
        """AdamW. The tables' values are far larger than the matrices', so they may move faster, but decay no faster."""
        tables = {module.weight: None for module in self.modules() if isinstance(module, nn.Embedding)}
        others = [weight for weight in self.parameters() if weight not in tables]
        rate, decay, factor = options.learning_rate, options.weight_decay, self._aids.table_rate
        groups: list[dict[str, Any]] = [
            {"params": [weight for weight in others if weight.ndim > 1], "weight_decay": decay},
            {"params": [weight for weight in others if weight.ndim == 1], "weight_decay": 0.0},
            {"params": list(tables), "lr": rate * factor, "weight_decay": decay / factor},
        ]
        return torch.optim.AdamW(groups, rate, (0.9, options.adam_beta2), fused=options.optimizer == "adamw_fused")

    def plain(self) -> T5:
        """The T5, with the traits added into its embeddings. Training ends with this."""
        with torch.no_grad():
            weight = self.model.shared.weight
            weight.copy_(self._embeddings(torch.arange(len(weight), device=weight.device)))
        self.traits = None
        return self.model

    def _embeddings(self, tokens: Tensor) -> Tensor:
        own = self.model.shared(tokens)
        return own if self.traits is None else own + self.traits(self.traits_of[tokens]).sum(1)

    def _scored_tokens(self, needed: Tensor) -> tuple[Tensor, Tensor]:
        """The tokens that the softmax is taken over, and the logarithm of how many each stands for.

        A batch's own tokens stand for themselves, and a random sample stands for all the others.
        """
        size, wanted = len(self._vocabulary), self._aids.scored_tokens if self.training else None
        is_needed = torch.arange(size, device=needed.device) < FIRST_TEXT
        is_needed[needed] = True
        own, others = is_needed.nonzero()[:, 0], (~is_needed).nonzero()[:, 0]
        sample = others[torch.randperm(len(others))[: max(wanted - len(own), wanted // 4)]] if wanted else others
        log_weights = torch.zeros(len(own) + len(sample), device=needed.device)
        log_weights[len(own) :] = math.log(max(1, len(others)) / max(1, len(sample)))
        return torch.cat([own, sample]), log_weights


def _misses(cross_attentions: Sequence[Tensor], pointers: Tensor) -> Tensor:
    """(runs, target tokens): the mean negative logarithm of the guided heads' weights on the right source token.

    One head of each lower layer is guided, and every head of the last, since each carries only a part of the token.
    """
    *lower, last = cross_attentions
    heads = torch.cat([*(layer[:, :1] for layer in lower), last], dim=1)
    weights = heads.gather(-1, pointers[:, None, :, None].expand(-1, heads.shape[1], -1, -1))[..., 0]
    return -(weights.float() + _LEAST_WEIGHT).log().mean(1)


def _traits(piece: str) -> Iterator[Hashable]:
    """What a subword has in common with others: its first and last character, their scripts, and JumanDIC's tags."""
    yield from (piece[:1], piece[-1:])
    yield min(len(piece), 4), *(unicodedata.name(each, "?").split()[0] for each in piece[:1] + piece[-1:])
    entries = jumandic_table().lookup(piece) if piece else []
    yield frozenset((entry.pos, entry.subpos, entry.conj_form) for entry in entries)
