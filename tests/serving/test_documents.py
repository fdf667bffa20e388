"""The page's routes for documents. The page's own tests take the usual ways through them."""

import base64
import io
import zipfile

import pytest
from fastapi.testclient import TestClient
from support.engines import toy_analyzer

from yomiwake.serving import documents, tasks
from yomiwake.serving.app import create_app
from yomiwake.serving.limits import Limits
from yomiwake.serving.model import ServedModel
from yomiwake.serving.service import Service


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(Service(ServedModel(None, lambda _: toy_analyzer()), Limits()))) as opened:
        yield opened


def ask(client, route, name, content, **fields):
    data = content.encode() if isinstance(content, str) else content
    return client.post(f"/documents/{route}", json={"name": name, "data": base64.b64encode(data).decode(), **fields})


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", ""), ("\n　\n<p>猫</p>\n\n", "\n　\n<p>猫</p>\n\n"), ("𠮷\n\n東京《とうきょう》だ", "𠮷\n\n東京だ")],
)
def test_pasted_text_loses_only_its_readings(client, text, expected):
    answer = client.post("/documents/pasted", json={"text": text}).json()
    assert answer["text"] == expected
    assert answer["authors"] == ([[3, 5, "とうきょう"]] if "《" in text else [])


def test_readings_go_into_the_document_at_the_offsets_of_its_running_text(client):
    subtitles = "1\n00:00:01,000 --> 00:00:02,000\n𠮷の猫\n\n2\n00:00:03,000 --> 00:00:04,000\n<i>犬</i>\n"
    read = ask(client, "read", "a.srt", subtitles).json()
    assert (read["text"], read["styles"][0]) == ("𠮷の猫\n犬\n", "brackets")
    misplaced = [[-1, 1, "あ"], [2, 5, "あ"], [4, 4, "あ"], [90, 91, "あ"]]
    rubies = [[4, 5, "いぬ"], [2, 3, "ねこ"], *misplaced]
    written = ask(client, "write", "a.srt", subtitles, style="brackets", rubies=rubies).json()
    assert written["name"] == "a-furigana.srt"
    assert base64.b64decode(written["data"]).decode() == subtitles.replace("猫", "猫(ねこ)").replace("犬", "犬(いぬ)")


def archive(size):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("a.xml", b" " * size)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("route", "name", "content", "message"),
    [
        ("read", "a.pdf", b"%PDF-1.7", "a PDF cannot be read"),
        ("read", "a.docx", b"PK\x03\x04 broken", "a damaged one"),
        ("read", "a.txt", "猫".encode("cp932"), "Choose its encoding"),
        ("read", "a.txt", "猫" * 101, "has 101 characters; this page takes 100"),
        ("read", "a.epub", archive(1001), "too large for this page"),
        ("read", "a.html", "<?xml encoding='x'?>猫", "unknown encoding x. Save it as UTF-8."),
        ("marks", "a.txt", "猫", "holds no corrections"),
    ],
    ids=range(7),
)
def test_a_refusal_names_the_file_and_the_cause(client, monkeypatch, route, name, content, message):
    monkeypatch.setattr(tasks, "MAX_CHARACTERS", 100)
    monkeypatch.setattr(tasks, "MAX_UNPACKED_BYTES", 1000)
    response = ask(client, route, name, content)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(name)
    assert message in response.json()["detail"]


def test_a_body_is_refused_if_it_is_malformed_too_large_or_finds_no_room(client, monkeypatch):
    assert client.post("/documents/read", json={"name": "a.txt"}).status_code == 400
    assert client.post("/documents/read", content=iter([b"{}"])).status_code == 411
    monkeypatch.setattr(documents, "_MAX_HELD_BYTES", 300_000)
    assert [ask(client, "read", "a.txt", "a" * size).status_code for size in (1, 1, 300_000)] == [200, 200, 503]
    monkeypatch.setattr(documents, "_MAX_BODY_BYTES", 300_000)
    assert ask(client, "read", "a.txt", "a" * 300_000).status_code == 413
