"""The stage, on an archive laid out as jamdict-data's is, with a few entries."""

import hashlib
import json
import lzma
import runpy
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from yomiwake.engines.compact.phrasebook.table import Commonness, Shape, unpack_listings
from yomiwake.training.pipeline.stage import run_stage

STAGE = Path(__file__).parents[2] / "stages" / "phrasebook.py"
KANJIDIC = {
    "一": "イチ",
    "夜": "ヤ",
    "干": "ほ.す",
    "手": "て",
    "入": "い.れる",
    "学": "ガク",
    "校": "コウ",
    "来": "く.る",
}
TABLES = {
    "character(ID, literal)": list(enumerate(KANJIDIC)),
    "rm_group(ID, cid)": [(number, number) for number in range(len(KANJIDIC))],
    "reading(gid, r_type, value)": [(number, "ja_kun", value) for number, value in enumerate(KANJIDIC.values())],
    "nanori(cid, value)": [],
    "Kanji(ID, idseq, text)": list(
        zip(range(6), range(6), ["一夜干し", "手を入れる", "学校", "大人", "呪い", "来る"], strict=True)
    ),
    "Kana(ID, idseq, text, nokanji)": [
        *((0, 0, "いちやぼし", 0), (1, 1, "てをいれる", 0), (2, 2, "がっこう", 0), (3, 3, "おとな", 0)),
        *((4, 4, "のろい", 0), (5, 5, "くる", 0), (6, 4, "まじない", 0), (7, 4, "ノロイ", 1), (8, 4, "とこい", 0)),
    ],
    "Sense(ID, idseq)": [(number, number) for number in range(6)],
    "pos(sid, text)": [(1, "Ichidan verb"), (5, "Kuru verb - special class")],
    "KJP(kid, text)": [(4, "ichi1")],
    "KNP(kid, text)": [(4, "ichi1")],
    "KNI(kid, text)": [(8, "out-dated or obsolete kana usage")],
    "KNR(kid, text)": [],
    "misc(sid, text)": [],
    "NEKanji(idseq, text)": [(0, "明智"), (1, "光秀"), (2, "明智光秀")],
    "NEKana(idseq, text)": [(0, "あけち"), (1, "みつひで"), (2, "あけちみつひで")],
    "NETranslation(ID, idseq)": [(0, 0), (1, 1), (2, 2)],
    "NETransType(tid, text)": [(0, "surname"), (1, "masc"), (2, "person")],
}


@pytest.fixture
def sha256(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("YOMIWAKE_CORPORA", str(tmp_path))
    with closing(sqlite3.connect(":memory:")) as database:
        for table, rows in TABLES.items():
            database.execute(f"CREATE TABLE {table}")
            database.executemany(f"INSERT INTO {table} VALUES (?{', ?' * table.count(',')})", rows)
        Path("db.xz").write_bytes(lzma.compress(database.serialize()))
    with tarfile.open("jamdict_data-0.1.tar.gz", "w:gz") as tar:
        tar.add("db.xz", "jamdict_data-0.1/jamdict_data/jamdict.db.xz")
    return hashlib.sha256(Path("jamdict_data-0.1.tar.gz").read_bytes()).hexdigest()


def listings_with(jmdict):
    Path("params.yaml").write_text(json.dumps({"jmdict": jmdict}))
    run_stage(runpy.run_path(str(STAGE))["main"], [])
    listings = unpack_listings(Path("out/phrasebook.xz").read_bytes())
    return {(each.surface, "|".join(each.pieces)): each for each in listings}


def test_readings_are_inflected_divided_and_rated(sha256):
    listings = listings_with({"version": "0.1", "sha256": sha256})
    assert listings["一夜干し", "いち|や|ぼ|し"].shape == listings["手を入れた", "て|を|い|れ|た"].shape == Shape.LONG
    assert {("学校", "がっ|こう"), ("大人", "おとな|"), ("来て", "き|て")} <= listings.keys()
    assert {pieces: each.commonness for (surface, pieces), each in listings.items() if surface == "呪い"} == {
        "のろ|い": Commonness.BASIC,
        "まじな|い": Commonness.SECONDARY,
        "とこ|い": Commonness.RARE,
    }
    assert listings["明智", "あけち|"].bearers == 1


def test_another_archive_is_refused(sha256):
    with pytest.raises(SystemExit, match=f"is {sha256}, and the settings pin 00"):
        listings_with({"version": "0.1", "sha256": "00"})


def test_without_jmdict_the_phrasebook_is_empty(sha256):
    assert listings_with(None) == {}
