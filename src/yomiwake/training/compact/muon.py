"""Muon (Jordan and others, 2024) for the matrices of linear layers, and AdamW for all other weights.

torch has a Muon, but it takes only matrices, where the Trainer takes one optimizer. It also computes in bfloat16 even
on processors that must emulate that.
"""

from typing import Any

import torch
from torch import Tensor, nn

from yomiwake.errors import InputError
from yomiwake.training.options import Options

_MOMENTUM, _ADAMS_BETA1 = 0.95, 0.9
_NEWTON_SCHULZ_STEPS, _NEWTON_SCHULZ_COEFFICIENTS = 5, (3.4445, -4.7750, 2.0315)
_SIZE_OF_ADAMS_UPDATES = 0.2
"""Their usual root mean square. Updates of this size let both methods share a learning rate."""


class Muon(torch.optim.AdamW):
    def __init__(self, model: nn.Module, options: Options) -> None:
        if options.deepspeed:
            raise InputError("DeepSpeed shards the matrices that muon needs whole: choose another optimizer")
        matrices = dict.fromkeys(layer.weight for layer in model.modules() if isinstance(layer, nn.Linear))
        others = [weight for weight in model.parameters() if weight not in matrices]
        groups: list[dict[str, Any]] = [
            {"params": list(matrices)},
            {"params": [weight for weight in others if weight.ndim > 1]},
            {"params": [weight for weight in others if weight.ndim <= 1], "weight_decay": 0.0},
        ]
        betas = _ADAMS_BETA1, options.adam_beta2
        super().__init__(groups, lr=options.learning_rate, betas=betas, weight_decay=options.weight_decay, fused=True)
        self._precision = torch.bfloat16 if options.uses_bf16 else torch.float32

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        group = self.param_groups[0]
        for matrix in group["params"]:
            if matrix.grad is None:
                continue
            state = self.state[matrix]
            if not state:  # AdamW looks for a step in every state that it loads.
                state.update(step=torch.zeros(()), momentum=torch.zeros_like(matrix))
            momentum = state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
            update = orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM).to(self._precision))
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(update, alpha=group["lr"] * _SIZE_OF_ADAMS_UPDATES * max(matrix.shape) ** 0.5)
            matrix.grad = None  # So that AdamW passes over it.
        super().step()


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with every singular value brought near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ_COEFFICIENTS
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
