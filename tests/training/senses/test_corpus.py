import pytest
from openpyxl import Workbook
from support.senses import chj_rows, write_rows

from yomiwake.errors import InputError
from yomiwake.senses.layout import CHJ_WLSP_COLUMNS
from yomiwake.training.senses.corpus import read_corpus, split_documents
from yomiwake.training.senses.settings import CorpusSettings


def read(path, **settings):
    corpus = CorpusSettings(**{"path": path, "format": "chj-wlsp", "min_count": 40, **settings})
    return read_corpus(corpus).drop(columns="place")


def write_workbook(path, rows):
    """With the numbers stored as numbers, which drops their last zeros."""
    book = Workbook()
    book.active.append(CHJ_WLSP_COLUMNS)
    for row in rows:
        book.active.append([float(cell) if cell.replace(".", "", 1).isdigit() else cell for cell in row])
    book.save(path)
    return path


@pytest.fixture
def clean(tmp_path):
    return write_rows(tmp_path / "chj.csv", chj_rows())


def test_empty_and_double_labels_are_classes_and_two_spellings_are_one(clean):
    tokens = read(clean)
    assert tokens[tokens.target].groupby("word").label.agg(set).to_dict() == {
        "手": {"1.5603", "1.3081", "1.3081&1.3151"},
        "見る": {"2.3091", ""},
    }
    assert set(tokens.work) == {"20-甲0900", "20-乙0900"}


def test_only_numbered_occurrences_count_towards_the_threshold(clean):
    tokens = read(clean, min_count=41)
    assert set(tokens.word[tokens.target]) == {"手"}
    with pytest.raises(InputError, match="has 500 labelled occurrences"):
        read(clean, min_count=None)


def test_every_way_to_save_the_table_reads_alike(clean, tmp_path):
    rows, release = chj_rows(), tmp_path / "release"
    release.mkdir()
    for path in (
        write_rows(release / "chj.txt", rows, header=None, separator="\t"),
        write_workbook(release / "chj.xlsx", rows),
        release,
        write_rows(tmp_path / "a.csv", [row[::-1] for row in rows], header=CHJ_WLSP_COLUMNS[::-1]),
        write_rows(tmp_path / "b.tsv", [["歴史コーパス"], [], *rows], header=None, separator="\t"),
    ):
        assert read(path).equals(read(clean)), path


def test_a_missing_sample_id_is_that_of_the_row_above(clean, tmp_path):
    rows = [[*row[:5], "" if row[1] == "I" else row[5], *row[6:]] for row in chj_rows()]
    assert read(write_rows(tmp_path / "gaps.csv", rows)).equals(read(clean))


def test_a_masked_corpus_says_how_to_obtain_the_text(tmp_path):
    rows = [[*row[:2], "〓" * len(row[2]), "〓", *row[4:]] for row in chj_rows()]
    with pytest.raises(InputError, match=r"masked.*Chunagon"):
        read(write_rows(tmp_path / "public.txt", rows, header=None, separator="\t"))


def test_any_table_works_through_a_column_mapping(tmp_path):
    rows = [[number, "bank", "010" if number % 2 else "10"] for number in range(20)]
    path = write_rows(tmp_path / "mine.csv", rows, header=["s", "token", "tag"])
    tokens = read(path, format="table", min_count=5, columns={"form": "token", "label": "tag", "sentence": "s"})
    assert set(tokens.label) == {"010", "10"}
    assert tokens.split.value_counts().to_dict() == {"train": 15, "test": 4, "dev": 1}
    with pytest.raises(InputError, match="form, label"):
        read(path, format="table")


def test_torahiro_targets_are_forms_without_a_dominant_lexeme(tmp_path):
    header = ["sample_id", "boundary", "key", "lForm", "lemma", "pos"]
    for play in range(3):
        words = [("日", "ヒ", "名詞"), ("日", "カ", "接尾辞"), ("々", "ア", "記号"), ("々", "イ", "記号")]
        words += [("人", "ヒト", "名詞")] * 10 + [("人", "ニン", "接尾辞")]
        rows = [[f"50-虎寛1792_0{play}001", "I", key, reading, key, pos] for key, reading, pos in words]
        write_rows(tmp_path / f"{play}.csv", rows, header=header, encoding="utf-8-sig")
    tokens = read(tmp_path, format="torahiro", min_count=3)
    assert set(tokens.label[tokens.target]) == {"日/ヒ", "日/カ"}
    assert tokens.sentence.nunique() == tokens.work.nunique() == 3


def test_openchj_is_read_as_it_is_published(tmp_path):
    words = [("B", "日", "ヒ", "名詞-普通名詞"), ("I", "、", "", "補助記号-読点"), ("I", "日", "カ", "接尾辞")]
    for part in ("01.01朝", "01.02朝", "某 夕_S001"):
        rows = [[part, "見本", 10, 20, mark, key, key, said, pos, "", "", said, "和"] for mark, key, said, pos in words]
        write_rows(tmp_path / f"{part}.txt", rows, header=None, separator="\t")
    (tmp_path / "readme.md").write_text("A note")
    tokens = read(tmp_path, format="openchj", min_count=3)
    assert set(tokens.label[tokens.target]) == {"日/ヒ", "日/カ"}
    assert (len(tokens), tokens.document.nunique(), set(tokens.work)) == (9, 3, {"朝", "某 夕"})
    assert set(read(tmp_path, format="openchj", min_count=3, columns={"label": 12}).label) == {"ヒ", "カ", ""}


def test_columns_may_be_given_by_position(tmp_path):
    rows = [["B", "bank", "x", "river" if number % 2 else "money"] for number in range(20)]
    header = ["bos", "token", "note", "tag"]
    headed = write_rows(tmp_path / "headed.csv", rows, header=header)
    bare = write_rows(tmp_path / "bare.tsv", [["A title"], *rows], header=None, separator="\t")

    def mapped(path, *columns):
        mapping = dict(zip(("boundary", "form", "label"), columns, strict=True))
        return read(path, format="table", min_count=5, columns=mapping).drop(columns="work")  # The file's name.

    expected = mapped(headed, "bos", "token", "tag")
    for tokens in (mapped(bare, 1, 2, 4), mapped(headed, 1, 2, 4), mapped(headed, 1, "token", [4])):
        assert tokens.equals(expected)
    with pytest.raises(InputError, match="4 columns, and so no column 5"):
        mapped(bare, 1, 2, 5)


def test_every_fifth_document_is_test_and_dev_comes_from_the_rest():
    splits = split_documents([f"{number:02}" for number in range(1, 16)])
    assert {name: split for name, split in splits.items() if split != "train"} == {
        **dict.fromkeys(("05", "10", "15"), "test"),
        "12": "dev",
    }
    with pytest.raises(InputError, match="2 document"):
        split_documents(["a", "b"])


def test_several_corpora_are_each_split_in_their_own_way(tmp_path):
    names = {"genji": [f"{chapter:02}.0{part}朝" for chapter in range(1, 8) for part in (1, 2)], "torahiro": "abcdef"}
    for corpus, documents in names.items():
        (tmp_path / corpus).mkdir()
        rows = [[name, "", 0, 0, "B", "日", "日", said, "名詞", *[""] * 4] for name in documents for said in "ヒカ"]
        write_rows(tmp_path / corpus / "all.txt", rows, header=None, separator="\t")
    tokens = read(tmp_path, format=["genji", "torahiro"], min_count=3)
    assert tokens[tokens.split == "test"].groupby("corpus").document.agg(set).tolist() == [{"01", "06"}, {"e"}]
    assert tokens.sentence.is_unique
    with pytest.raises(InputError, match="same kind of labels"):
        read(tmp_path, format=["genji", "jsemcor"])


def kaf(*senses):
    words = "".join(f'<wf wid="w{at}" sent="1">{form}</wf>' for at, form in enumerate(["", "委員", "会", "を", "見"]))

    def term(lemma, ids, synsets):
        span = "".join(f'<target id="w{at}"/>' for at in ids)
        refs = "".join(f'<externalRef reference="jpn-11-{synset}"/>' for synset in synsets)
        return f'<term lemma="{lemma}"><span>{span}</span><externalReferences><externalRef>{refs}</externalRef></externalReferences></term>'  # noqa: E501

    return f"<KAF><text>{words}</text><terms>{term('委員会', [1, 2], ['00000001-n'])}{term('見る', [4], senses)}</terms></KAF>"  # noqa: E501


def test_jsemcor_joins_a_terms_words_and_scores_only_those_with_one_sense(tmp_path):
    for number, senses in enumerate([["00000002-v"], ["00000003-v"], [], ["00000002-v", "00000003-v"]]):
        (tmp_path / f"br-a0{number}.xml").write_text(kaf(*senses), encoding="utf-8")
    (tmp_path / "br-b01.xml").write_text("<KAF><text><wf/></text></KAF>")
    tokens = read(tmp_path, format="jsemcor", min_count=2)
    assert tokens[["form", "word", "label"]][:3].to_numpy().tolist() == [
        ["委員会", "委員会", "00000001-n"],
        ["を", "を", ""],
        ["見", "見る", "00000002-v"],
    ]
    assert tokens[tokens.target].document.tolist() == ["br-a00", "br-a01"]
    assert tokens[tokens.split == "test"].work.tolist() == ["br-b"]
    (tmp_path / "br-b01.xml").write_text("<KAF>")
    with pytest.raises(InputError, match=r"br-b01\.xml is not XML"):
        read(tmp_path, format="jsemcor")
