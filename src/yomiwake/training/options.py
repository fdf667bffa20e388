"""The settings of the training loop, which every kind of model shares."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import torch
from transformers import TrainingArguments

from yomiwake.errors import DeviceError, InputError

_SCHEDULES = {
    "linear": "linear",
    "cosine": "cosine",
    "constant": "constant_with_warmup",
    "inverse_sqrt": "inverse_sqrt",
}
_OPTIMIZERS = {"adamw": "adamw_torch", "adamw_fused": "adamw_torch_fused", "adafactor": "adafactor", "sgd": "sgd"}
_DEVICES = ("auto", "cpu", "cuda")


def cpu_has_bf16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


@dataclass(frozen=True, kw_only=True)
class Options:
    learning_rate: float
    epochs: float = 1
    max_steps: int | None = None
    """Updates to make, in place of ``epochs``."""
    batch_size: int = 1
    """Dataset items in one forward pass on one device. Use 1 where an item is already a batch."""
    accumulation: int = 1
    """Forward passes in one update."""
    optimizer: str = "adamw"
    schedule: str = "linear"
    warmup_steps: float = 0
    """A count of updates or, below 1, a share of them."""
    weight_decay: float = 0.0
    adam_beta2: float = 0.999
    max_grad_norm: float = 1.0
    """0 turns clipping off."""
    eval_steps: int | None = None
    """Updates between two evaluations, each with a checkpoint. By default they end every epoch."""
    patience: int | None = None
    """Stop after this many evaluations in a row without a lower dev loss."""
    bf16: bool = False
    """Compute in bfloat16 if the hardware has it."""
    gradient_checkpointing: bool = False
    group_by_length: bool = False
    """Batch items whose ``input_ids`` are of like length."""
    shuffle: bool = True
    """Without it, items come in the dataset's order."""
    deepspeed: str | None = None
    """The path of a DeepSpeed configuration."""
    device: str = "auto"
    workers: int = 0
    """Processes that prepare batches."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("optimizer", _OPTIMIZERS), ("schedule", _SCHEDULES), ("device", _DEVICES)):
            if getattr(self, name) not in choices:
                raise InputError(f"unknown {name} '{getattr(self, name)}': choose {', '.join(choices)}")
        for name in ("learning_rate", "epochs", "max_steps", "batch_size", "accumulation", "eval_steps", "patience"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and value > 0):
                raise InputError(f"the setting {name} must be a positive number, not {value!r}")

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], **overrides: Any) -> Self:
        """Take from a preset the keys that name an option."""
        return cls(**{field.name: settings[field.name] for field in fields(cls) if field.name in settings} | overrides)

    @property
    def uses_cuda(self) -> bool:
        if self.device == "cuda" and not torch.cuda.is_available():
            raise DeviceError("CUDA was asked for, but torch finds no GPU: see docs/gpu.md")
        return self.device != "cpu" and torch.cuda.is_available()

    @property
    def uses_bf16(self) -> bool:
        """Emulated bfloat16 is several times slower than float32, so only the native kind counts."""
        if self.uses_cuda:
            return self.bf16 and torch.cuda.is_bf16_supported(including_emulation=False)
        return self.bf16 and cpu_has_bf16()

    def arguments(self, checkpoints: Path, *, evaluate: bool) -> TrainingArguments:
        interval = "steps" if self.eval_steps else "epoch"
        order = "random" if self.shuffle else "sequential"
        arguments = TrainingArguments(
            output_dir=str(checkpoints),
            learning_rate=self.learning_rate,
            num_train_epochs=self.epochs,
            max_steps=self.max_steps or -1,
            per_device_train_batch_size=self.batch_size,
            per_device_eval_batch_size=self.batch_size,
            gradient_accumulation_steps=self.accumulation,
            optim=_OPTIMIZERS[self.optimizer],
            lr_scheduler_type=_SCHEDULES[self.schedule],
            warmup_steps=self.warmup_steps,
            weight_decay=self.weight_decay,
            adam_beta2=self.adam_beta2,
            max_grad_norm=self.max_grad_norm,
            eval_strategy=interval if evaluate else "no",
            eval_steps=self.eval_steps,
            save_strategy=interval,
            save_steps=self.eval_steps or 1,
            logging_steps=100,
            logging_nan_inf_filter=False,
            bf16=self.uses_bf16,
            train_sampling_strategy="group_by_length" if self.group_by_length else order,
            deepspeed=self.deepspeed,
            use_cpu=not self.uses_cuda,
            dataloader_num_workers=self.workers,
            dataloader_pin_memory=self.uses_cuda,
            seed=self.seed,
            remove_unused_columns=False,
            disable_tqdm=False,
            report_to="none",
        )
        # One process drives one GPU. Left alone, Trainer would spread a batch over all that it sees.
        arguments._n_gpu = min(arguments.n_gpu, 1)
        return arguments
