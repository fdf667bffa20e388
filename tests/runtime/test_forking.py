import multiprocessing
import threading
import time

import pytest
from support.engines import LongestMatchEngine

from yomiwake import Analyzer


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_child_forked_while_the_model_loads_can_analyse(monkeypatch):
    loading, library_lock = threading.Event(), threading.Lock()

    def slow_load(*_, **__):
        with library_lock:
            loading.set()
            time.sleep(0.2)
        return LongestMatchEngine()

    monkeypatch.setattr("yomiwake.analyzer.load_engine", slow_load)
    analyzer = Analyzer()
    threading.Thread(target=analyzer.analyze, args=["猫"]).start()
    assert loading.wait(30)
    child = multiprocessing.get_context("fork").Process(target=analyzer.analyze, args=["猫"], daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0
