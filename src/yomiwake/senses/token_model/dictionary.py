"""What SudachiDict knows of a form. It is modern Japanese, but it speaks for the many words that a corpus lacks."""

from functools import cache, lru_cache

import sudachipy

_ENTRIES = 3
_LONGEST = 32
DICTIONARY_FEATURES = 3 + _ENTRIES


@lru_cache(maxsize=1 << 16)
def dictionary_features(form: str) -> tuple[str, ...]:
    """How Sudachi reads the form's last word, and the parts of speech that it lists for the whole form."""
    form = form[-_LONGEST:]
    words = list(_dictionary().tokenizer().tokenize(form))
    if not words:
        return ("",) * DICTIONARY_FEATURES
    tags, reading = words[-1].part_of_speech(), words[-1].reading_form()
    listed = sorted({f"listed {' '.join(entry.part_of_speech()[:3])}" for entry in _dictionary().lookup(form)})
    return (
        f"{'is' if len(words) == 1 else 'ends in'} {' '.join(tags[:3])}",
        f"conjugated {tags[5]}",
        f"reading ends {reading[-1:]}",  # A sign of whether it is a Sino-Japanese word.
        *[*listed, *[""] * _ENTRIES][:_ENTRIES],
    )


@cache
def _dictionary() -> sudachipy.Dictionary:
    return sudachipy.Dictionary()
