import pytest
from support.corpora import WORDS, sentences

from yomiwake.corpus import tables
from yomiwake.corpus.tables import read_sentences, write_sentences
from yomiwake.errors import InputError


def test_sentences_survive_a_round_trip(tmp_path):
    many = sentences(4200)
    odd = many[0]._replace(words=(WORDS["海"]._replace(readings=("うみ", "かい"), canonicals=(), respelled=True),))
    for name, content in {"a": many, "b": [], "c": [odd]}.items():
        write_sentences(tmp_path / name, content)
    assert read_sentences(*(tmp_path / name for name in "abc")) == [*many, odd]


def test_other_files_are_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot read the corpus table"):
        read_sentences(tmp_path / "t")
    (tmp_path / "t").write_text("EOS\n")
    with pytest.raises(InputError, match="is not a corpus table"):
        read_sentences(tmp_path / "t")
    write_sentences(tmp_path / "t", sentences(1))
    monkeypatch.setattr(tables, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match=r"format version 1.*upgrade yomiwake"):
        read_sentences(tmp_path / "t")
