import copy

import pytest
import torch
from torch import nn

from yomiwake.errors import InputError
from yomiwake.training.compact.muon import Muon
from yomiwake.training.options import Options

OPTIONS = Options(learning_rate=0.01, weight_decay=0.1, device="cpu")


def network():
    torch.manual_seed(0)
    return nn.Sequential(nn.Embedding(9, 6), nn.Linear(6, 12), nn.ReLU(), nn.Linear(12, 9))


def train(model, optimizers, steps):
    for _ in range(steps):
        model.zero_grad()
        nn.functional.cross_entropy(model(torch.arange(9)), torch.arange(9).flip(0)).backward()
        for optimizer in optimizers:
            optimizer.step()


def test_it_moves_as_torchs_muon_and_adamw_do_together():
    ours, theirs = network(), network()
    train(ours, [Muon(ours, OPTIONS)], 3)
    table, first, _, last = theirs
    others = [{"params": [table.weight]}, {"params": [first.bias, last.bias], "weight_decay": 0}]
    muon = torch.optim.Muon([first.weight, last.weight], lr=0.01, weight_decay=0.1, adjust_lr_fn="match_rms_adamw")
    train(theirs, [muon, torch.optim.AdamW(others, lr=0.01, weight_decay=0.1)], 3)
    for start, found, expected in zip(network().parameters(), ours.parameters(), theirs.parameters(), strict=True):
        assert (found - expected).norm() < 0.1 * (start - expected).norm()  # Theirs rounds to bfloat16.


def test_a_loaded_state_goes_on_as_an_unbroken_run():
    model = network()
    optimizer = Muon(model, OPTIONS)
    train(model, [optimizer], 2)
    resumed = copy.deepcopy(model)
    loaded = Muon(resumed, OPTIONS)
    loaded.load_state_dict(copy.deepcopy(optimizer.state_dict()))
    train(model, [optimizer], 2)
    train(resumed, [loaded], 2)
    assert all(map(torch.equal, model.parameters(), resumed.parameters()))


def test_deepspeed_is_refused():
    with pytest.raises(InputError, match="choose another optimizer"):
        Muon(network(), Options(learning_rate=1, deepspeed="zero3.json"))
