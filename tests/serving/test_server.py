"""The real command, with the shipped model, and its page in Chromium."""

import http.client
import json
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from support.server import serving

from yomiwake.cli.main import main

TEXTS = ["子どもとこうえんに行く", "ｶﾞｽ代は1,280円。高い！"]


@pytest.fixture(scope="module")
def server():
    with serving("--max-body-bytes", 20_000) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(server, browser):
    with browser.new_page() as opened:
        addresses, faults = [], []
        opened.on("request", lambda request: addresses.append(request.url))
        opened.on("pageerror", lambda error: faults.append(error))
        opened.goto(server.url)
        expect(opened.locator("#model")).to_contain_text("compact model", timeout=30_000)
        yield opened
    assert faults == []
    assert all(address.startswith(server.url) for address in addresses)


def analyse(page, text):
    page.fill("#text", text)
    with page.expect_response("**/analyze"):
        page.press("#text", "Control+Enter")
    expect(page.locator("#status")).not_to_contain_text("Analysing")


def test_it_listens_on_loopback_and_answers_as_the_command_line_does(server):
    command = [sys.executable, "-m", "yomiwake", "analyze", "--format", "jsonl"]
    lines = subprocess.check_output(command, input="\n".join(TEXTS).encode()).splitlines()
    response = httpx.post(f"{server.url}/analyze", json={"texts": TEXTS}, trust_env=False, timeout=60)
    assert urlsplit(server.url).hostname == "127.0.0.1"
    assert response.json()["results"] == list(map(json.loads, lines))


def test_sigterm_finishes_the_request_in_flight_and_no_text_is_logged():
    body = json.dumps({"texts": TEXTS * 50}).encode()
    with serving(stderr=subprocess.STDOUT) as server:
        httpx.get(f"{server.url}/analyze?text=secret", trust_env=False)
        connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
        connection.request("POST", "/analyze", headers={"Content-Length": len(body), "Expect": "100-continue"})
        assert connection.sock.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 100"
        server.process.terminate()
        connection.send(body)
        assert len(json.load(connection.getresponse())["results"]) == 100
        assert (server.process.communicate(timeout=60)[0], server.process.returncode) == ("", 0)


def test_a_taken_port_or_a_missing_model_is_a_plain_error(server, tmp_path, capsys):
    assert main(["serve", "--port", str(urlsplit(server.url).port)]) == 1
    assert "cannot listen on 127.0.0.1" in capsys.readouterr().err
    assert main(["serve", "--port", "0", "--model", str(tmp_path)]) == 1
    assert "no model bundle" in capsys.readouterr().err


def test_the_page_shows_furigana_words_and_alternatives(page):
    analyse(page, "学校に行く。こうえん、きかん、こうしょう")
    assert page.locator("#furigana rt").all_inner_texts() == ["がっこう", "い"]
    expect(page.locator("#words tr").first).to_contain_text("学校/がっこう")
    page.locator("#furigana .doubtful").last.click()
    assert page.locator("#choices tr").count() > 1
    page.keyboard.press("Escape")
    expect(page.locator("#choices")).to_be_hidden()


def test_markup_stays_text(page):
    markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>&amp;'
    analyse(page, markup)
    page.locator("#furigana .word").first.click()
    assert page.locator("#furigana").text_content() == markup
    assert (page.locator("main img, main script").count(), page.title()) == (0, "yomiwake")


def test_the_page_shows_a_long_text_in_parts_and_explains_a_refusal(page):
    analyse(page, "猫が鳴く。" * 300)
    page.click("#more")
    expect(page.locator("#more")).to_be_hidden()
    assert page.locator("#words tr").count() == 1200
    analyse(page, "猫" * 7000)
    expect(page.locator("#status")).to_contain_text("over the limit")
    expect(page.locator("#result")).to_be_hidden()
