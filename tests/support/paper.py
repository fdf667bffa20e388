"""Tiny models of the paper's kind."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path

import torch
from support.corpora import sentences
from transformers import AutoConfig, AutoModelForSeq2SeqLM, T5Tokenizer, TrainerCallback
from transformers.integrations.deepspeed import unset_hf_deepspeed_config

from yomiwake.runtime.bundle import seal_bundle
from yomiwake.training.paper import course, recipe, worker
from yomiwake.training.paper.examples import read_summary
from yomiwake.training.paper.export import write_bundle
from yomiwake.training.paper.model import initial_model
from yomiwake.training.paper.settings import Settings
from yomiwake.training.pipeline.inputs import Inputs

PIECES = ["▁", "▁the", "海", "公園", "に"]
"""The subwords of ``write_checkpoint``, from id 3."""

TINY = {
    "kind": "paper",
    "architecture": {"d_model": 32, "d_ff": 64, "d_kv": 16, "num_heads": 2, "num_layers": 2, "dropout_rate": 0.0},
    "vocabulary_size": 200,
    "batch_size": 8,
    "max_steps": 4,
    "learning_rate": 0.01,
    "device": "cpu",
    "export": {"beam": 2, "check_sentences": 2},
}
"""A preset, but for ``corpora``, that trains on ``support.corpora`` in a second or two. It learns next to nothing."""

AIDED = {key: value for key, value in TINY.items() if key != "batch_size"} | {
    "excerpts": {"max_tokens": 96, "batch_tokens": 384, "growth_steps": 2},
    "aids": {
        "guided_attention": 0.3,
        "scored_tokens": 64,
        "shared_traits": True,
        "copying_start": True,
        "table_rate": 4,
    },
    "first_steps": 2,
}
"""The same with what ``paper-cpu`` adds."""


def encode_toy_corpus(folder: Path, preset=TINY) -> Path:
    inputs = Inputs(sentences(120), dev={"toy": sentences(8, seed=1, split="dev")})
    recipe.encode(inputs, preset, folder / "examples")
    return folder / "examples"


def random_model(examples: Path, preset=TINY, *, seed=0):
    torch.manual_seed(seed)
    return initial_model(Settings.of(preset), read_summary(examples)["rows"]).eval()


def bundle_of(model, examples: Path, folder: Path, *, precision="fp32"):
    folder.mkdir(parents=True)
    settings = write_bundle(model, examples, folder, {"cpu": precision, "cuda": precision}, beam=2)
    return seal_bundle(folder, kind="paper", settings=settings)


def random_bundle(folder: Path, *, seed=0):
    """A sealed bundle with random weights, in ``folder / "bundle"``. Its labels are nonsense and its surfaces right."""
    examples = encode_toy_corpus(folder)
    return bundle_of(random_model(examples, seed=seed), examples, folder / "bundle")


def write_checkpoint(folder, family, *, tied):
    """As the hub's are: an untied model says so in config.json, and has a head of its own."""
    shape = TINY["architecture"] | {"feed_forward_proj": "relu" if tied else "gated-gelu", "vocab_size": 16}
    torch.manual_seed(0)
    model = AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(family, decoder_start_token_id=0, **shape))
    if not tied:
        model.lm_head.weight = torch.nn.Parameter(0.3 * torch.randn(16, 32))
    model.save_pretrained(folder)
    config = json.loads((folder / "config.json").read_text())
    config.pop("scale_decoder_outputs", None)
    (folder / "config.json").write_text(json.dumps(config | {"tie_word_embeddings": tied}))
    vocab = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *((piece, -3.0) for piece in PIECES), ("<extra_id_0>", 0.0)]
    T5Tokenizer(vocab=vocab, extra_ids=1).save_pretrained(folder)
    return model


class BrokenJob(worker.Job):
    """Dies in its third step and starts again, in the same ranks, which saves the time to start them twice."""

    def run(self):
        log, fit = self.trained / "steps.txt", course.fit
        self.trained.mkdir(exist_ok=True)

        class Steps(TrainerCallback):
            killed = False

            def on_step_end(self, args, state, control, **_):
                dies = state.global_step == 3 and not self.killed
                if state.is_world_process_zero:
                    with log.open("a") as file:
                        file.write("killed " if dies else f"{state.global_step} ")
                if dies:
                    self.killed = True
                    raise InterruptedError

        course.fit = partial(fit, callbacks=[Steps()])
        with suppress(InterruptedError):
            super().run()
        unset_hf_deepspeed_config()  # As in a new process.
        super().run()
