"""The torch model: a checkpoint fitted to our vocabulary, or a new T5."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, T5Config, T5ForConditionalGeneration

from yomiwake.engines.paper.vocabulary import EOS, PAD
from yomiwake.errors import InputError
from yomiwake.training.paper.settings import Settings
from yomiwake.training.paper.vocabulary import NEW

T5 = Any
"""T5, mT5 or umT5 for conditional generation. transformers gives them no common type."""

_INITIAL_SCALE = 0.1
_BRANCH_SCALE = 0.1
_COPY_GAIN = 2.0
_FAINT_COPY = 0.3
"""How strongly an attention copies at first, beside the last layer's cross-attention."""
_FAMILY = ("t5", "mt5", "umt5")
_SPECIAL = {"pad_token_id": PAD, "decoder_start_token_id": PAD, "eos_token_id": EOS}


def load_model(checkpoint: str | Path) -> T5:
    """Load in float32, and keep an untied output layer (mT5, T5 1.1, flan-T5) untied.

    transformers declares every T5 tied, and so loses such a layer on resizing and on loading under ZeRO-3.
    """
    try:
        model = AutoModelForSeq2SeqLM.from_pretrained(checkpoint, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the checkpoint '{checkpoint}', as a folder or from the hub: {error}") from error
    if model.config.model_type not in _FAMILY:
        raise InputError(f"'{checkpoint}' is a {model.config.model_type} model, not one of {', '.join(_FAMILY)}")
    model.config.tie_word_embeddings = torch.equal(model.lm_head.weight, model.shared.weight)
    model.set_input_embeddings(model.shared)
    return model


def initial_model(settings: Settings, rows: list[int]) -> T5:
    """``rows`` gives each token's row in the checkpoint's embeddings."""
    if settings.checkpoint is None:
        model = _new_model(settings.architecture or {}, len(rows))
        if settings.aids and settings.aids.copying_start:
            _start_copying(model)
        return model
    model = load_model(settings.checkpoint)
    head = _take(model.lm_head.weight, rows, spread=0)
    model.set_input_embeddings(nn.Embedding.from_pretrained(_take(model.shared.weight, rows, spread=1), freeze=False))
    model.lm_head.weight = model.shared.weight if model.config.tie_word_embeddings else nn.Parameter(head)
    model.lm_head.out_features = len(rows)
    model.config.update({"vocab_size": len(rows), **_SPECIAL})
    return model


def _take(weight: Tensor, rows: list[int], *, spread: float) -> Tensor:
    """A new token starts at the mean of the old ones, plus ``spread`` times their scatter."""
    weight, index = weight.detach(), torch.tensor(rows)
    taken, new = weight[index], index == NEW
    taken[new] = weight.mean(0) + spread * weight.std(0) * torch.randn(int(new.sum()), weight.shape[1])
    return taken


def _new_model(architecture: Mapping[str, Any], vocabulary_size: int) -> T5:
    if unknown := sorted(key for key in architecture if not hasattr(T5Config(), key)):
        raise InputError(f"architecture has keys that T5Config lacks: {', '.join(unknown)}")
    # With a position bias to learn, eager attention trains faster on a CPU than the fused kind.
    config = {**architecture, "vocab_size": vocabulary_size, "attn_implementation": "eager", **_SPECIAL}
    model: T5 = T5ForConditionalGeneration(T5Config(**config))
    with torch.no_grad():
        # T5's own initial values suit Adafactor and a long run. Under AdamW, small embeddings move sooner,
        # and heads that start by looking nearby need not spend the run on finding out where they are.
        model.shared.weight *= _INITIAL_SCALE
        model.decoder.final_layer_norm.weight /= _INITIAL_SCALE
        for name, weight in model.named_parameters():
            if name.endswith((".o.weight", ".wo.weight")):
                weight *= _BRANCH_SCALE
        for stack in (model.encoder, model.decoder):
            _look_nearby(stack.block[0].layer[0].SelfAttention.relative_attention_bias.weight, stack is model.encoder)
    return model


@torch.no_grad()
def _start_copying(model: T5) -> None:
    """Let each attention of the decoder raise the logit of the token that it looks at.

    The output layer is the embeddings, so a token's embedding in the residual stream would vote for that same token.
    Signs that alternate in the last norm cancel that vote, and the attentions write with the same signs to restore it.
    """
    model.shared.weight /= _INITIAL_SCALE  # Large enough to outlast what the layers add to them.
    last_norm = model.decoder.final_layer_norm.weight
    signs = (-1.0) ** torch.arange(len(last_norm))
    last_norm.copy_(_COPY_GAIN * signs)
    for block in model.decoder.block:
        own, cross = block.layer[0].SelfAttention, block.layer[1].EncDecAttention
        depth_gain = 1.0 if block is model.decoder.block[-1] else _FAINT_COPY
        for attention, gain in ((own, _FAINT_COPY * depth_gain), (cross, depth_gain)):
            nn.init.orthogonal_(attention.v.weight)
            attention.o.weight.copy_(gain * signs[:, None] * attention.v.weight.T)
        # Queries that resemble the keys find the token that was written last.
        cross.q.weight.copy_(cross.k.weight / (2 * cross.key_value_proj_dim**0.5))


def _look_nearby(bias: Tensor, both_ways: bool) -> None:
    """Let ``bias`` (buckets, heads) fall with distance, at a slope for each head. Encoder heads face left or right."""
    buckets, heads = bias.shape
    distance = torch.arange(buckets)[:, None] % (buckets // 2 if both_ways else buckets)
    bias.copy_(-distance * torch.logspace(0, -1.2, heads))
    if both_ways:
        bias[: buckets // 2, 0::2] -= 3
        bias[buckets // 2 :, 1::2] -= 3
        bias[0, 1::2] -= 3
