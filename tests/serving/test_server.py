"""The real command, with the shipped model."""

import http.client
import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from support.server import serving

from yomiwake.cli.main import main

TEXTS = ["子どもとこうえんに行く", "ｶﾞｽ代は1,280円。高い！"]


@pytest.fixture(scope="module")
def server():
    with serving("--max-body-bytes", 20_000) as started:
        yield started


def test_it_listens_on_loopback_and_answers_as_the_command_line_does(server):
    command = [sys.executable, "-m", "yomiwake", "analyze", "--format", "jsonl"]
    lines = subprocess.check_output(command, input="\n".join(TEXTS).encode()).splitlines()
    response = httpx.post(f"{server.url}/analyze", json={"texts": TEXTS}, trust_env=False, timeout=60)
    assert urlsplit(server.url).hostname == "127.0.0.1"
    assert response.json()["results"] == list(map(json.loads, lines))


@pytest.mark.parametrize("program", ["java", "curl"])
def test_a_client_that_offers_http2_is_answered(server, program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    url = f"{server.url}/analyze"
    arguments = {
        "java": [Path(__file__).with_name("Client.java"), url],
        "curl": ["--http2", "--noproxy", "*", "--data", '{"texts": ["猫"]}', "--write-out", r"\n", url, url],
    }
    lines = subprocess.check_output([program, *arguments[program]], timeout=120).splitlines()
    assert [json.loads(line)["results"][0]["text"] for line in lines] == ["猫", "猫"]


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
