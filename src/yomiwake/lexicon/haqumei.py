"""Loads haqumei, which keeps its dictionary in a folder of its own name in the user's cache folder."""

from typing import TYPE_CHECKING

from yomiwake.lexicon.exclusive import Exclusive

if TYPE_CHECKING:
    from haqumei import Haqumei


def _load() -> "Haqumei":
    from haqumei import Dictionary, Haqumei

    try:
        return Haqumei.from_dictionary(Dictionary.from_embedded())
    except RuntimeError as error:  # Its text is a nest of Rust's errors, with the system's own message last.
        cause = str(error).rpartition("message: ")[2].strip('"}) ')
        raise OSError(
            f"haqumei cannot unpack its dictionary ({cause}). It must be able to write 110 MB in the user's cache "
            "folder: on Linux that is ~/.cache, or the folder that XDG_CACHE_HOME names"
        ) from error


HAQUMEI_READER = Exclusive(_load)
