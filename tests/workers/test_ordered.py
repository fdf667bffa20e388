import multiprocessing
import os
import signal
import threading
import time
from contextlib import closing
from itertools import count, islice

import pytest

from yomiwake.workers.ordered import map_in_order
from yomiwake.workers.policy import CAN_FORK

forks = pytest.mark.skipif(not CAN_FORK, reason="this system has no safe fork")
PARENT = os.getpid()


def mapped(work, jobs):
    return closing(map_in_order(work, iter(jobs), count=3, trial=0, fork=True))


@pytest.fixture(autouse=True)
def no_worker_is_left():
    yield
    assert not multiprocessing.active_children()


@forks
def test_results_keep_their_order_whichever_worker_is_first():
    def work(number):
        time.sleep(0.02 * (number % 3 == 0))
        return number, os.getpid()

    with mapped(work, range(30)) as results:
        numbers, pids = zip(*results, strict=True)
    assert numbers == tuple(range(30))
    assert (len(set(pids)), PARENT in pids) == (3, True)


@forks
def test_a_result_does_not_wait_for_the_next_job():
    answered = threading.Event()

    def jobs():
        yield 1
        assert answered.wait(30)
        yield 2

    with mapped(str, jobs()) as results:
        assert next(results) == "1"
        answered.set()
        assert list(results) == ["2"]


@forks
def test_it_reads_only_a_few_jobs_ahead():
    jobs = count()
    with mapped(str, jobs) as results:
        assert list(islice(results, 50))[-1] == "49"
        time.sleep(0.1)
        assert next(jobs) < 60


@forks
@pytest.mark.parametrize("where", ["work", "jobs"])
def test_an_error_comes_after_every_result_before_it(where):
    def check(number):
        if number == 20:
            raise KeyError(number)
        return number

    work, jobs = (check, range(40)) if where == "work" else (int, map(check, range(40)))
    with mapped(work, jobs) as results:
        assert list(islice(results, 20)) == list(range(20))
        with pytest.raises(KeyError):
            next(results)


@forks
@pytest.mark.parametrize("fatal", [{4}, set(range(4, 30))], ids=["one", "all"])
def test_the_jobs_of_killed_workers_are_still_done(fatal):
    def work(number):
        if number in fatal and os.getpid() != PARENT:
            os.kill(os.getpid(), signal.SIGKILL)
        return number

    with mapped(work, range(30)) as results:
        assert list(results) == list(range(30))
