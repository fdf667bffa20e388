"""An object that only one thread at a time may use."""

import os
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

_Held = TypeVar("_Held")


class Exclusive(Generic[_Held]):
    """``with`` gives the object, which is made on first use.

    A forked child makes its own if a thread, which the child lacks, was in the middle of a call.
    """

    _held: _Held | None

    def __init__(self, make: Callable[[], _Held]) -> None:
        self._make = make
        self._forget()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget_if_in_use)

    def __enter__(self) -> _Held:
        self._lock.acquire()
        try:
            if self._held is None:
                self._held = self._make()
        except BaseException:
            self._lock.release()
            raise
        return self._held

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def _forget_if_in_use(self) -> None:
        if self._lock.locked():
            self._forget()

    def _forget(self) -> None:
        self._lock = threading.Lock()
        self._held = None
