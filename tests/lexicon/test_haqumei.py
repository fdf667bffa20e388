import os
import subprocess
import sys

import pytest

PROGRAM = """
from yomiwake.lexicon.haqumei import HAQUMEI_READER
with HAQUMEI_READER as reader:
    print(reader.g2k("今夏"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere haqumei ignores XDG_CACHE_HOME")
def test_it_reads_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    environment = os.environ | dict.fromkeys(("YOMIWAKE_CACHE", "XDG_CACHE_HOME"), str(tmp_path / "file" / "cache"))
    found = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True)
    assert found.stdout == "コンカ\n", found.stderr
