"""The lexemes that SudachiDict lists for a spelling. It grew from UniDic, and names most of them as UniDic does."""

from functools import lru_cache
from typing import NamedTuple

import sudachipy

from yomiwake.lexicon.sudachi import is_placeholder, listed_words

_NAMED_BY_READING = ("人名", "地名")
"""UniDic's lemma for 伊勢 is イセ."""


class Listed(NamedTuple):
    lemma: str
    reading: str
    pos: str


@lru_cache(maxsize=1 << 16)
def listed_lexemes(form: str) -> tuple[Listed, ...]:
    """Short units only, and common words before names."""
    found = []
    for word in listed_words(form):
        if is_placeholder(word) or len(word.split(sudachipy.SplitMode.A)) > 1:
            continue
        lexeme, tags = word.normalized_form_morpheme(), word.part_of_speech()[:4]
        reading = lexeme.reading_form()
        lemma = reading if tags[2] in _NAMED_BY_READING else word.normalized_form()
        found.append(Listed(lemma, reading, "-".join(tag for tag in tags if tag != "*")))
    return tuple(sorted(dict.fromkeys(found), key=lambda each: "固有名詞" in each.pos))
