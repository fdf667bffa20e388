"""Short causatives, such as 調べさす, which models seldom see."""

import re
from functools import lru_cache

from yomiwake.lexicon.conjugation import PLAIN
from yomiwake.lexicon.table import jumandic_table
from yomiwake.spellings.draft import Draft, Edit
from yomiwake.text.kana import has_kanji
from yomiwake.text.patterns import A_KANJI

_SHORT_CAUSATIVE = re.compile(
    "[すしそさ](?<=[かがさたなばまらわ].)"
    "(?<![いきしりれてで]ま.)"  # The ます of most polite sentences.
    "(?:(?<=す)|(?<=し)(?=[たてま])|(?<=そ)(?=う)|(?<=さ)(?=な[いかく]))"
)
_STEM = re.compile(f"{A_KANJI}{{1,2}}[ぁ-ん]{{0,3}}$")
_LONG_CAUSATIVE = {"す": "せる", "し": "せ", "そ": "せよ", "さ": "せ"}


def respell_causatives(draft: Draft) -> None:
    """調べさす becomes 調べさせる, and 書かした becomes 書かせた. A verb that is listed so, as 動かす is, stays."""
    for match in _SHORT_CAUSATIVE.finditer(draft.text):
        at = match.start()
        stem = _STEM.search(draft.text, max(at - 5, 0), at)
        if stem and _takes_causative(stem[0]) and not draft.is_edited(at - 1, at + 1):
            edit = Edit(at, at + 1, _LONG_CAUSATIVE[match[0]])
            word, into = draft.word_at(at, edit)
            if word.normalized_form() in ("せる", "させる") or (into and word.part_of_speech()[0] == "動詞"):
                draft.apply(edit)


@lru_cache(maxsize=1 << 14)
def _takes_causative(text: str) -> bool:
    """Whether the text ends in what せる follows: 書か, 調べさ or 勉強さ."""
    lookup = jumandic_table().lookup
    stems = [text, text[1:]] if has_kanji(text[1:]) else [text]
    if any(entry.conj_form == PLAIN for stem in stems for entry in lookup(f"{stem}す")) and text != "来さ":
        return False
    if any(entry.conj_form == "未然形" and entry.pos == "動詞" for stem in stems for entry in lookup(stem)):
        return True
    return text.endswith("さ") and any(
        (entry.conj_form == "未然形" and entry.conj_type in ("母音動詞", "カ変動詞来"))
        or (entry.subpos == "サ変名詞" and len(stem) > 2)
        for stem in stems
        for entry in lookup(stem[:-1])
    )
