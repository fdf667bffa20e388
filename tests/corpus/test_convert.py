import pytest
from support.corpora import knp_text, sentence, sentences, write_corpus

from yomiwake.corpus.convert import convert
from yomiwake.corpus.settings import parse_corpora
from yomiwake.corpus.tables import read_sentences
from yomiwake.errors import InputError
from yomiwake.lexicon.canonical import Dictionary


@pytest.fixture
def run(tmp_path):
    def run(entry, table="toy", **options):
        convert("toy", parse_corpora({"toy": entry})["toy"], Dictionary(), tmp_path / "out", **options)
        return read_sentences(tmp_path / "out" / f"{table}.parquet")

    return run


def documents(converted):
    return {split: sorted({s.document for s in converted if s.split == split}) for split in ("train", "dev", "test")}


def test_follows_the_lists_and_derives_canonical_forms(run, tmp_path):
    converted = run(write_corpus(tmp_path / "raw", documents=10))
    assert [s._replace(split="train") for s in converted] == sentences(30)
    assert documents(converted) == {"train": [f"doc00{n}" for n in range(8)], "dev": ["doc008"], "test": ["doc009"]}


def test_lists_may_be_saved_by_any_editor_and_leave_documents_out(run, tmp_path):
    entry = write_corpus(tmp_path / "raw", documents=10)
    (tmp_path / "raw/id/train.id").write_bytes(b"\xef\xbb\xbfdoc001.knp \r\n\r\n# chosen\r\ndoc000\r\ndoc000")
    assert [s.id for s in run(entry) if s.split == "train"] == [s.id for s in sentences(6)]


def test_lists_may_name_documents_inside_one_file(run, tmp_path):
    entry = write_corpus(tmp_path / "raw", documents=10)
    (tmp_path / "raw/all.txt").write_text("".join(map(knp_text, sentences(30))), "utf-8")
    assert run(entry | {"files": "*.txt"}) == run(entry)


@pytest.mark.parametrize("unit", [{}, {"split_by": "file"}])
def test_without_lists_a_sentence_keeps_its_split_as_the_corpus_grows(run, tmp_path, unit):
    seen = {}
    for size in (3, 19, 20, 200):
        converted = run({"path": write_corpus(tmp_path / f"raw{size}", documents=size)["path"]} | unit)
        splits = {s.id: s.split for s in converted}
        assert seen.items() <= splits.items()
        seen = splits
    assert all(0.03 < list(seen.values()).count(split) / len(seen) < 0.2 for split in ("dev", "test"))


def test_files_can_be_split_whole(run, tmp_path):
    found = documents(run({"path": write_corpus(tmp_path / "raw")["path"], "split_by": "file"}))
    assert sorted(name for names in found.values() for name in names) == [f"doc{n:03}" for n in range(30)]


def test_without_lists_one_file_is_split_by_text_and_ids_become_unique(run, tmp_path):
    (tmp_path / "one.knp").write_text("".join(map(knp_text, sentences(40) * 2)), "utf-8")
    converted = run({"path": str(tmp_path / "one.knp")})
    assert len({s.id for s in converted}) == 80
    assert all(documents(converted).values())
    assert len({(s.text, s.split) for s in converted}) == len({s.text for s in converted})


def test_the_cap_applies_to_each_split(run, tmp_path):
    capped = documents(run(write_corpus(tmp_path / "raw"), max_documents=5))
    assert [len(names) for names in capped.values()] == [5, 3, 3]


def test_parentheses_are_put_back_where_they_fit(run, tmp_path):
    entry = write_corpus(tmp_path / "raw", documents=3)
    blocks = [knp_text(sentence("子ども と 公園 に 行く", id="doc000-1-01"), "括弧削除")]
    for number, (piece, offset) in enumerate([("海", 1), ("友達", 6), ("学校", 13)], 2):
        blocks.append(knp_text(sentence(piece, id=f"doc000-1-0{number}"), f"括弧始:（ 括弧終:） 括弧位置:{offset}"))
    (tmp_path / "raw/knp/doc000.knp").write_text("".join(blocks), "utf-8")
    assert [s.text for s in run(entry) if s.split == "train"] == ["子どもと公園に行く", "海", "友達", "学校"]
    whole = [s for s in run(entry, "toy.whole") if s.split == "train"]
    assert [s.text for s in whole] == ["子ども（友達）と公園（学校）に行く", "海"]
    assert [word.subpos for word in whole[0].words[1:4]] == ["括弧始", "普通名詞", "括弧終"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"path": "no/such/folder"}, "there is no no/such/folder"),
        ({"splits": "knp"}, "`splits` must name a folder with train.id"),
        ({"splits": "../id"}, "`splits` must be a folder inside `path`"),
        ({"files": "knp/doc000.knp"}, "dev.id:1: the corpus has no document 'doc001'"),
        ({"split": "id"}, "corpora.toy.split: Extra inputs"),
        ({"github": {"repository": "a/b", "commit": "0" * 40, "folders": [], "sha256": ""}}, "fetching replaces"),
    ],
)
def test_a_wrong_entry_is_explained(run, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        run(write_corpus(tmp_path / "raw", documents=3) | change)
