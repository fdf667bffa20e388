"""Long inputs, through the real command with the shipped model. Its thresholds are lowered, to keep them short."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import psutil
import pytest

from yomiwake.cli.main import main
from yomiwake.workers.policy import CAN_FORK

COMMAND = """
import sys
from yomiwake.cli import analyze, blocks, main
analyze._BLOCK_BYTES, analyze.count_workers = 1500, lambda _: 3
blocks._CHARACTERS_BEFORE_FORKING = blocks._CHARACTERS_BEFORE_SPAWNING = 300
blocks.CAN_FORK = {fork}
sys.exit(main.main())
"""
LINES = [f"第{number}章で、子どもと公園に行った。\n" for number in range(100)]
TEXT = "".join(LINES).encode()


@contextmanager
def started(*options, fork=CAN_FORK):
    command = [sys.executable, "-c", COMMAND.format(fork=fork), "analyze", *options]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job inherits it ignored.
    with subprocess.Popen(command, preexec_fn=heed_ctrl_c, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, lines):
    """Send lines with the input left open, and check that each is answered."""
    process.stdin.write("".join(lines).encode())
    process.stdin.flush()
    assert [process.stdout.readline().decode().replace(" ", "") for _ in lines] == lines


def children(process):
    return psutil.Process(process.pid).children()


def assert_gone(workers):
    deadline = time.monotonic() + 30
    for worker in workers:
        with pytest.raises(psutil.NoSuchProcess):
            while worker.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            raise psutil.NoSuchProcess(worker.pid)


@pytest.mark.parametrize("name", ["conllu", "jumanpp"])
def test_workers_write_what_one_process_does_up_to_bad_bytes(name, tmp_path, monkeypatch, capsys):
    (tmp_path / "in.txt").write_bytes(TEXT + b"# S-ID:7\n\n" + TEXT + b"\x94L\n" + TEXT)
    options = ["--format", name, str(tmp_path / "in.txt")]
    assert main(["analyze", "--threads", "1", *options]) == 1
    with started(*options) as process:
        assert tuple(stream.decode() for stream in process.communicate(timeout=120)) == capsys.readouterr()
        assert process.returncode == 1


def test_a_dialogue_starts_no_worker_and_goes_on_after_a_flood_and_a_kill():
    with started("--format", "words") as process:
        for line in LINES[:30]:
            ask(process, [line])
        assert not children(process)
        ask(process, LINES)
        workers = children(process)
        ask(process, LINES[:1])
        workers[-1].kill()
        ask(process, LINES)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
        assert_gone(workers)


def test_a_closed_pipe_ends_the_workers_though_the_input_stays_open():
    with started("--format", "words") as process:
        ask(process, LINES)
        workers = children(process)
        process.stdout.close()
        os.write(process.stdin.fileno(), TEXT)
        assert (len(workers) >= 2, process.wait(60), process.stderr.read()) == (True, 141, b"")
        assert_gone(workers)


@pytest.mark.parametrize("fork", sorted({False, CAN_FORK}))
def test_workers_answer_with_or_without_fork_and_end_with_a_killed_parent(fork):
    with started("--format", "words", fork=fork) as process:
        ask(process, LINES)
        deadline = time.monotonic() + 120
        while sum(each.num_threads() > 1 for each in children(process)) < 2:  # A worker has a thread that watches.
            assert time.monotonic() < deadline
            time.sleep(0.2)
            ask(process, LINES[:1])
        ask(process, LINES)
        workers = children(process)
        process.kill()
        assert_gone(workers)
        assert process.stderr.read() == b""
