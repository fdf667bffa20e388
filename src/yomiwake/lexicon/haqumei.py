"""Loads haqumei, which unpacks its dictionary into the user's cache folder on first use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from yomiwake.lexicon.exclusive import Exclusive

if TYPE_CHECKING:
    from haqumei import Haqumei

_CACHE_HOME = "XDG_CACHE_HOME"


def _load() -> "Haqumei":
    """On Linux the dictionary follows ``YOMIWAKE_CACHE``, and where no cache can be written it is unpacked anew."""
    from haqumei import Dictionary, Haqumei

    with suppress(RuntimeError), _cache_home(os.environ.get("YOMIWAKE_CACHE")):
        return Haqumei.from_dictionary(Dictionary.from_embedded())
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, _cache_home(scratch):
        return Haqumei.from_dictionary(Dictionary.from_embedded())


@contextmanager
def _cache_home(folder: str | None) -> Iterator[None]:
    before = os.environ.get(_CACHE_HOME)
    if folder:
        os.environ[_CACHE_HOME] = str(Path(folder).absolute())
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_CACHE_HOME, None)
        else:
            os.environ[_CACHE_HOME] = before


HAQUMEI_READER = Exclusive(_load)
