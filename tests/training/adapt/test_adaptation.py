"""Adapting a tiny model, which has no pretrained vectors."""

import gzip
from dataclasses import replace

import pytest
import torch
from support import corpora
from support.compact import SETTINGS, compact_bundle

from yomiwake import Analyzer
from yomiwake.cli.main import main
from yomiwake.errors import BundleError, InputError
from yomiwake.training.adapt.adaptation import adapt
from yomiwake.training.adapt.earlier import read_fields
from yomiwake.training.compact.graphs import read_weights
from yomiwake.training.release.learned import fingerprint, learned_by

CORRECTIONS = """\
先生が{海|わた}に行く。
記者は{海|わた}に帰る。
友達が{彁|せいか}を見る。

先生は本を{3本|みもと}買った。
"""
STEPS = 200


@pytest.fixture(scope="module", autouse=True)
def little_practice():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("yomiwake.training.adapt.practice._PER_SENTENCE", 2)
        patch.setattr("yomiwake.training.adapt.field._relatives", lambda *_: [])
        yield


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parent")
    places, things = ("山", "川", "駅", "町", "海", "島"), ("花", "鳥", "雲", "月", "星", "船", "車", "家")
    (folder / "everyday.txt").write_text(
        "".join(f"{a}で{b}を描く。\n" for a in places for b in things), encoding="utf-8"
    )
    return compact_bundle(folder, max_steps=8, data=SETTINGS["data"] | {"rehearsal": str(folder / "everyday.txt")})


@pytest.fixture(scope="module")
def corrections(tmp_path_factory):
    path = tmp_path_factory.mktemp("corrections") / "corrections.txt"
    path.write_text(CORRECTIONS, encoding="utf-8-sig", newline="\r\n")
    return path


@pytest.fixture(scope="module")
def adapted(parent, corrections):
    return adapt(corrections, corrections.with_name("adapted"), model=parent, steps=STEPS)


def reading(bundle, text):
    return "".join(word.reading for word in Analyzer(bundle).analyze(text).morphemes)


def test_it_learns_a_reading_and_a_word_that_no_lexicon_has(parent, adapted):
    assert "わたに" not in reading(parent, "先生が海に行く。")
    assert "わたに" in reading(adapted.bundle, "先生が海に行く。")
    assert "せいかを" in reading(adapted.bundle, "子どもは彁を買った。")


def test_the_everyday_reading_stays(adapted):
    assert "うみを" in reading(adapted.bundle, "山で海を描く。")


def test_a_mark_that_a_rule_overrides_is_reported_by_file_and_line(adapted, corrections):
    assert [outcome.id for outcome in adapted.unlearned] == [f"{corrections}:5"]
    assert next(adapted.report()) == f"{corrections}:5: not learned: 先生は本を3本買った。"


def test_the_shared_layers_keep_their_weights(parent, adapted):
    before, after = read_weights(parent.folder), read_weights(adapted.bundle.folder)
    for name in before.keys() - {"text.weight", "entries.weight", "widen.weight", "entry_hidden.weight"}:
        torch.testing.assert_close(after[name], before[name])
    torch.testing.assert_close(after["widen.weight"][:, : before["widen.weight"].shape[1]], before["widen.weight"])


def test_the_bundle_names_its_parent_and_holds_no_sentence(parent, adapted):
    bundle, sentence = adapted.bundle, "先生が海に行く。"
    assert bundle.provenance["parent"] == parent.digest
    assert bundle.provenance["check"]["agreement"] > 0.9
    assert fingerprint(sentence) in learned_by(bundle)
    for path in bundle.folder.iterdir():
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        assert sentence.encode() not in content


def test_an_adapted_model_learns_further_from_a_knp_file(adapted, tmp_path):
    sentence = corpora.sentence("子ども が 学校 に 行く 。")
    words = tuple(word._replace(readings=("まなびや",)) if word.surface == "学校" else word for word in sentence.words)
    (tmp_path / "more.knp").write_text(corpora.knp_text(sentence._replace(words=words)), encoding="utf-8")
    again = adapt(tmp_path / "more.knp", tmp_path / "again", model=adapted.bundle, steps=STEPS).bundle
    assert "まなびやに" in reading(again, sentence.text)
    assert "せいかを" in reading(again, "友達が彁を見る。")


def test_two_files_are_two_fields_and_a_counter_example_holds(parent, tmp_path):
    texts = {
        "a.txt": "先生が{海|わた}に行く。\n記者は{海|わた}に帰る。\n先生が{海|わた}を見る。\n記者は{海|わた}を見る。",
        "b.txt": "医師が{学校|まなびや}で薬を飲む。\n患者は{学校|まなびや}で薬を買う。\n医師は{学校|まなびや}に入る。",
        "ordinary.txt": "先生が故郷の{海|うみ}に行く。",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    result = adapt([tmp_path / name for name in texts], tmp_path / "both", model=parent, steps=STEPS)
    assert result.fields == [[tmp_path / "a.txt"], [tmp_path / "b.txt"]]
    assert result.unlearned == []
    assert "うみで" in reading(result.bundle, "患者が海で薬を飲む。")
    assert "がっこうに" in reading(result.bundle, "記者は学校に行く。")


def test_a_field_whose_words_were_not_recorded_keeps_its_place(adapted):
    """As in a bundle of version 0.2."""
    (field,) = read_fields(adapted.bundle, 3)
    assert "わた" in {choice[0].reading for choice in field.words}
    assert read_fields(replace(adapted.bundle, checksums={}), 3) == [field._replace(words=[])]


@pytest.mark.parametrize(
    ("change", "message"), [({"format_version": 1}, "format version 1"), ({"kind": "paper"}, "only a compact one")]
)
def test_a_model_that_cannot_be_adapted_is_refused(parent, corrections, tmp_path, change, message):
    with pytest.raises(BundleError, match=message):
        adapt(corrections, tmp_path, model=replace(parent, **change))


def test_no_folder_of_the_users_is_replaced(parent, adapted, corrections):
    for model, out in ((parent, corrections.parent), (adapted.bundle, parent.folder), (parent, parent.folder)):
        with pytest.raises(InputError, match="name a new folder"):
            adapt(corrections, out, model=model)


def test_labels_that_correct_nothing_are_an_error(parent, tmp_path, capsys):
    (tmp_path / "right.txt").write_text("{先生|せんせい}が海に行く。", encoding="utf-8")
    assert main(["adapt", str(tmp_path / "right.txt"), "-o", str(tmp_path / "out"), "-m", str(parent.folder)]) == 1
    assert "nothing to learn" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_mark_in_the_unlabelled_text_is_not_ignored(parent, corrections, tmp_path):
    (tmp_path / "text.txt").write_text("海に行く。\n{海|わた}を見る。", encoding="utf-8")
    with pytest.raises(InputError, match=r"text\.txt:2: the unlabelled text has labels"):
        adapt(corrections, tmp_path / "out", model=parent, text=tmp_path / "text.txt")
