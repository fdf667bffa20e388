import fcntl
import json
import os
import pty
import signal
import struct
import subprocess
import termios
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import rhoknp

from yomiwake.cli.main import main
from yomiwake.formats import FORMATS


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Analyse these bytes as a file, and return the status, the output and the messages."""
    monkeypatch.chdir(tmp_path)

    def analyze(data, *options):
        (tmp_path / "in.txt").write_bytes(data)
        return main(["analyze", "in.txt", *options]), *capsys.readouterr()

    return analyze


def start(*options, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job inherits it ignored.
    return subprocess.Popen(["yomiwake", "analyze", *options], preexec_fn=heed_ctrl_c, **pipes | streams)


def test_jsonl_has_one_object_for_each_line(run):
    status, output, _ = run("\ufeff猫だ。\r\n\n# S-ID:1\n雨\r風\u2028雪".encode(), "--format", "jsonl")
    assert status == 0
    assert [json.loads(line)["text"] for line in output.splitlines()] == ["猫だ。", "", "# S-ID:1", "雨\r風\u2028雪"]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_reads_another_encoding(run, name):
    text = "本を読む。\n"
    status, output, _ = run(text.encode("cp932"), "--format", name, "--encoding", "cp932")
    assert (status, output) == run(text.encode(), "--format", name)[:2]
    expected = {"speech": "ヨム", "prosody": "ヨ", "aquestalk": "ヨ", "romaji": "yomu", "terms": "読む"}
    assert expected.get(name, "を") in output


def test_bad_bytes_stop_the_run_but_lose_nothing_before_them(run):
    status, output, message = run("猫\n".encode() + "犬\n".encode("cp932"), "--format", "words")
    assert (status, output) == (1, "猫\n")
    assert "in.txt, line 2" in message
    assert "--encoding" in message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["absent.txt"], "absent.txt: No such file"),
        (["--model", "."], "no model bundle at ."),
        (["--user-dictionary", "absent.csv"], "cannot read absent.csv"),
        (["--beam", "0"], "beam must be"),
        (["--alternatives", "-1"], "alternatives must be"),
    ],
)
def test_a_mistake_is_named_before_any_output(run, options, message):
    status, output, messages = run("猫\n".encode(), *options)
    assert (status, output) == (1, "")
    assert message in messages


def test_it_stands_in_for_jumanpp():
    jumanpp = rhoknp.Jumanpp(executable="yomiwake", options=["analyze", "--format", "jumanpp"])
    assert jumanpp.get_version().startswith("yomiwake")
    sentence = rhoknp.Sentence('本を読んだ。 "@ \\ *" EOS')
    sentence.sid = "doc-1"
    result = jumanpp.apply_to_sentence(sentence, timeout=120)
    assert (result.sid, result.text) == ("doc-1", sentence.text)
    verb = result.morphemes[2]
    assert (verb.lemma, verb.canon, verb.conjtype_id, verb.conjform_id) == ("読む", "読む/よむ", 9, 10)


def test_the_first_empty_line_is_answered_while_the_model_still_loads(run, monkeypatch):
    loading, finish = threading.Event(), threading.Event()
    monkeypatch.setattr("yomiwake.cli.analyze._HANDSHAKE_SECONDS", 0)
    monkeypatch.setattr("yomiwake.analyzer.load_engine", lambda *_, **__: (loading.set(), finish.wait(120)))
    try:
        assert run(b"\n", "--format", "jumanpp") == (0, "EOS\n", "")
        assert loading.wait(120)
    finally:
        finish.set()


def test_a_comment_is_echoed_without_an_eos_and_a_hashtag_is_text(run):
    lines = run("# S-ID:7\n# source:news\n#猫\n".encode(), "--format", "jumanpp")[1].splitlines()
    assert lines[:2] == ["# S-ID:7", "# source:news"]
    assert [line.split()[0] for line in lines[2:]] == ["#", "猫", "EOS"]


def test_a_line_is_answered_at_once_and_ctrl_c_is_quiet():
    with start("--format", "words") as process, ThreadPoolExecutor() as pool:
        process.stdin.write("本を読む\n".encode())
        process.stdin.flush()
        try:
            assert pool.submit(process.stdout.readline).result(120).decode() == "本 を 読む\n"
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


def test_a_closed_pipe_is_quiet():
    with start() as process:
        process.stdout.close()
        process.stdin.write(b"\n")
        process.stdin.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_a_long_run_shows_progress_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr("yomiwake.cli.analyze._PROGRESS_DELAY", 0)
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with os.fdopen(terminal, "w") as stderr, monkeypatch.context() as patch:
        patch.setattr("sys.stderr", stderr)
        assert run("猫\n".encode(), "--format", "words")[1] == "猫\n"
        assert b"%|" in os.read(screen, 4096)
    os.close(screen)
