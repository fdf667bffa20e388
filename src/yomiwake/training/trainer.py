"""The one training loop, for every kind of model: transformers' Trainer with safe resuming and selection on dev."""

import inspect
import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from typing import Any, cast

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import PreTrainedModel, Trainer, TrainerCallback, TrainerControl, TrainerState

from yomiwake.errors import InputError, YomiwakeError
from yomiwake.support.sources import source_digest
from yomiwake.training.checkpoints import DEV_LOSS, Checkpoints, best_step, fingerprint, out_of_patience
from yomiwake.training.options import Options

__all__ = ["CURVES", "WEIGHTS", "Options", "fingerprint", "fit"]

WEIGHTS = "model.safetensors"
CURVES = "curves.json"

Dataset = Any
"""Anything with ``__len__`` and ``__getitem__``."""
Curves = list[dict[str, float]]


def fit(
    model: nn.Module,
    *,
    train: Dataset,
    dev: Mapping[str, Dataset],
    collate: Callable[[list[Any]], dict[str, Any]],
    options: Options,
    identity: str,
    checkpoints: Path,
    trained: Path,
    callbacks: Sequence[TrainerCallback] = (),
    optimizer: torch.optim.Optimizer | None = None,
) -> Curves:
    """Train ``model``, and write to ``trained`` the curves and the weights with the lowest mean dev loss.

    ``model(**collate(items))`` returns the loss, bare or under the key ``loss``. ``identity`` is the ``fingerprint`` of
    the data and the model's settings: a run resumes only from a checkpoint with the same identity, options and code.
    The code is the caller's module and the model's, with all that they import of ours.
    Without dev sets the last weights are chosen. The model is left holding the chosen weights, except under DeepSpeed.
    ``optimizer`` replaces the one that the options name.
    """
    if not len(train):
        raise InputError("there is nothing to train on")
    dev = {name: dataset for name, dataset in dev.items() if len(dataset)}
    if options.gradient_checkpointing:
        cast(PreTrainedModel, model).gradient_checkpointing_enable()
    arguments = options.arguments(checkpoints, evaluate=bool(dev))
    code = source_digest(Path(inspect.stack(context=0)[1].filename), Path(inspect.getfile(type(model))))
    run = [identity, code, asdict(replace(options, workers=0)), arguments.world_size, options.uses_cuda]
    store = Checkpoints(checkpoints, fingerprint(run, [Path(options.deepspeed)] if options.deepspeed else []))
    trainer = _Trainer(
        model,
        arguments,
        data_collator=collate,
        train_dataset=train,
        eval_dataset=dev or None,
        callbacks=[*callbacks],
        optimizers=(optimizer, None),
    )
    trainer.model_accepts_loss_kwargs = False  # The loss is a mean, which accumulation must divide.
    trainer.add_callback(_Keeper(store, options.patience, trainer.accelerator.wait_for_everyone))
    if trainer.is_world_process_zero():
        store.discard_foreign()
    trainer.accelerator.wait_for_everyone()

    latest = store.latest()
    state = TrainerState.load_from_json(str(latest / "trainer_state.json")) if latest else None
    if state is None or not (
        state.global_step >= state.max_steps or out_of_patience(state.log_history, options.patience)
    ):
        trainer.train(resume_from_checkpoint=str(latest) if latest else None)
        state = trainer.state

    chosen = best_step(state.log_history) if dev else state.global_step
    if chosen is None:
        raise YomiwakeError("training diverged: the dev loss was never finite. Try a lower learning rate")
    curves = _curves(state)
    if trainer.is_world_process_zero():
        trained.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(store.at(chosen) / WEIGHTS, trained / WEIGHTS)
        (trained / CURVES).write_text(json.dumps(curves, indent=1, sort_keys=True) + "\n")
    trainer.accelerator.wait_for_everyone()
    if not options.deepspeed:
        model.load_state_dict(load_file(store.at(chosen) / WEIGHTS))
    return curves


def _curves(state: TrainerState) -> Curves:
    """A row for each logged step: ``step``, ``epoch``, and ``loss`` and ``learning_rate`` or the dev losses."""
    rows: dict[float, dict[str, float]] = {}
    for entry in state.log_history:
        for key, value in entry.items():
            if key in ("step", "epoch", "loss", "learning_rate") or key.startswith(DEV_LOSS):
                rows.setdefault(entry["step"], {})[key] = value
    return list(rows.values())


class _Trainer(Trainer):
    def compute_loss(self, model: nn.Module, inputs: Any, *_: Any, **__: Any) -> Tensor:
        output = model(**inputs)
        return output if isinstance(output, Tensor) else output["loss"]

    def prediction_step(self, model: nn.Module, inputs: Any, *_: Any, **__: Any) -> tuple[Tensor, None, None]:
        with torch.no_grad(), self.compute_loss_context_manager():
            return self.compute_loss(model, self._prepare_inputs(inputs)), None, None

    def evaluate(self, *_: Any, **__: Any) -> dict[str, float]:
        """Log the loss of each dev set, and their mean."""
        losses = {}
        for name in cast(dict[str, Dataset], self.eval_dataset):
            output = self.evaluation_loop(self.get_eval_dataloader(name), name, prediction_loss_only=True)
            losses[f"{DEV_LOSS}_{name}"] = (output.metrics or {})["eval_loss"]
        losses[DEV_LOSS] = fmean(losses.values())
        self.log(dict(losses))
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, losses)
        return losses

    def _save(self, output_dir: str | None = None, state_dict: dict[str, Tensor] | None = None) -> None:
        """Write every tensor under every name that it has, so that loading never has to guess at tied weights."""
        if not self.args.should_save:  # Every rank is called, and under ZeRO-3 only the first has whole weights.
            return
        folder = Path(output_dir or str(self.args.output_dir))
        folder.mkdir(parents=True, exist_ok=True)
        weights = state_dict or self.accelerator.unwrap_model(self.model).state_dict()
        copies = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in weights.items()}
        save_file(copies, folder / WEIGHTS, metadata={"format": "pt"})


class _Keeper(TrainerCallback):
    """Seals checkpoints and stops early. It reads only the log, so a resumed run decides as an unbroken one does."""

    def __init__(self, store: Checkpoints, patience: int | None, barrier: Callable[[], None]) -> None:
        self._store, self._patience, self._barrier = store, patience, barrier

    def on_step_end(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        control.should_evaluate |= control.should_save and args.eval_strategy != "no"
        control.should_log |= control.should_save

    on_epoch_end = on_step_end

    def on_save(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self._barrier()
        if state.is_world_process_zero:
            self._store.seal(state.global_step, best=best_step(state.log_history))
        control.should_training_stop |= out_of_patience(state.log_history, self._patience)
