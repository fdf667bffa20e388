"""Runs ``yomiwake serve`` as a user would, on a free port."""

import os
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(*arguments, env=None, **options):
    """``env`` adds to the environment, and ``options`` go to ``Popen``."""
    command = [sys.executable, "-m", "yomiwake", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | (env or {}), **options
    ) as process:
        try:
            line = process.stdout.readline()
            assert line.startswith("Listening on "), f"the server did not start: {line!r}"
            yield Server(line.split()[-1], process)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()
