import pytest
import torch
from support.corpora import sentence, sentences
from support.paper import AIDED, random_model

from yomiwake.engines.paper.vocabulary import FILE, Vocabulary
from yomiwake.training.options import Options
from yomiwake.training.paper import recipe
from yomiwake.training.paper.course import Course
from yomiwake.training.paper.examples import read_sets
from yomiwake.training.paper.learner import Learner
from yomiwake.training.paper.model import load_model
from yomiwake.training.paper.sequences import collate
from yomiwake.training.paper.settings import Aids, Settings
from yomiwake.training.paper.worker import Job
from yomiwake.training.pipeline.inputs import Inputs

PLAIN = AIDED | {"pseudo_copies": 0}


def encode(folder, preset):
    pseudo = [sentence("海 海 海", id=str(number)) for number in range(40)]
    recipe.encode(Inputs(sentences(40), pseudo, {"toy": sentences(4, seed=1)}), preset, folder)
    return folder


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return encode(tmp_path_factory.mktemp("paper"), AIDED)


@pytest.fixture(scope="module")
def runs(examples):
    return read_sets(examples)["train"][:4]


def learner_of(examples, preset=AIDED, **aids):
    return Learner(random_model(examples, preset), Vocabulary.load(examples / FILE), Aids(**aids))


def test_the_plain_t5_has_the_loss_that_the_learner_had(examples, runs):
    learner = learner_of(examples, **AIDED["aids"]).eval()
    loss = learner(**learner.collate(runs)).item()
    assert learner.plain()(**collate(runs, Vocabulary.load(examples / FILE))).loss.item() == pytest.approx(loss, 1e-4)


@torch.no_grad()
def test_a_sample_of_the_vocabulary_estimates_the_whole_loss(examples, runs):
    learner = learner_of(examples, scored_tokens=64)
    batch = learner.collate(runs[:1])
    estimates = torch.stack([learner.train()(**batch) for _ in range(20)])
    assert estimates.std() > 0
    assert estimates.mean().item() == pytest.approx(learner.eval()(**batch).item(), rel=0.02)


@torch.no_grad()
def test_guidance_costs_what_the_attention_misses(examples, runs):
    guided = learner_of(examples, guided_attention=0.5)
    for block in guided.model.decoder.block:
        block.layer[1].EncDecAttention.q.weight.zero_()  # Every source token gets the same weight.
    batch = guided.collate(runs[:1])
    cost = guided.train()(**batch) - guided.eval()(**batch)
    assert cost.item() == pytest.approx(0.5 * batch["attention_mask"].sum().log().item(), rel=1e-3)


@torch.no_grad()
def test_a_copying_start_writes_what_it_attends_to(examples):
    model = random_model(examples, AIDED | {"architecture": AIDED["architecture"] | {"d_model": 128, "d_kv": 64}})
    tokens = torch.arange(10, 30)[:, None]
    assert torch.equal(model(input_ids=tokens, labels=tokens).logits.argmax(-1), tokens)


def test_a_model_from_a_shared_first_part_is_the_model_of_one_whole_run(examples, tmp_path):
    plain = encode(tmp_path / "plain", PLAIN)
    Course(plain, Settings.of(PLAIN), Options.from_settings(PLAIN)).first_part(tmp_path / "steps", tmp_path / "first")
    jobs = {"whole": (examples, AIDED, None), "shared": (examples, AIDED, "first"), "without": (plain, PLAIN, "first")}
    for name, (folder, preset, first) in jobs.items():
        Job(folder, preset, tmp_path / f"{name}.steps", tmp_path / name, first and tmp_path / first).run()
    whole, shared, without = (load_model(tmp_path / name).shared.weight for name in jobs)
    assert torch.equal(whole, shared)
    assert not torch.equal(whole, without)
