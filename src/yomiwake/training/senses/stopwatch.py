"""How long a training took."""

import time


class Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.monotonic(), time.process_time()

    def read(self) -> dict[str, int]:
        """CPU time is summed over this process's threads, so other load on the machine hardly changes it."""
        return {
            "wall_seconds": round(time.monotonic() - self._wall),
            "cpu_seconds": round(time.process_time() - self._cpu),
        }
