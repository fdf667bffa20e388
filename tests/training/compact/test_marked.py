from pathlib import Path

import pytest

from yomiwake.errors import InputError
from yomiwake.training.compact.marked import read_marked


def labelled(tmp_path, content):
    (tmp_path / "mine.txt").write_bytes(content.encode())
    return [(s.text, [word[:4] for word in s.words if word.readings]) for s in read_marked(tmp_path)]


@pytest.mark.parametrize("saved", ["{}\n", "\ufeff{}\r\n\r\n", "\n {} "])
def test_only_marked_words_are_labelled(tmp_path, saved):
    line = "{辛い|カライ}{はし|はし|箸}だ。"
    expected = [("辛い", ("からい",), "", ()), ("はし", ("はし",), "", ("箸/はし",))]
    assert labelled(tmp_path, saved.format(line)) == [("辛いはしだ。", expected)]


@pytest.mark.parametrize(("line", "cause"), [("{辛い}味", "a mark should be"), ("{辛い|辛い}味", "not in kana")])
def test_a_bad_mark_is_named_by_its_line(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"mine.txt:2: .*{cause}"):
        labelled(tmp_path, f"雨だ。\n{line}")


def test_the_projects_own_sentences_are_well_formed():
    sentences = read_marked(Path(__file__).parents[3] / "data/readings/train")
    assert sum(any(word.readings for word in sentence.words) for sentence in sentences) > 0.98 * len(sentences) > 0


def test_a_lemma_that_jumandic_never_spells_so_labels_nothing(tmp_path):
    assert labelled(tmp_path, "{はし|はし|犬}だ。") == [("はしだ。", [])]
