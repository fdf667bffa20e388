"""The mark of vertical writing that repeats a few characters: 〳〵, which Aozora Bunko types as ／＼."""

import re
from dataclasses import replace

from yomiwake.analysis import Analysis
from yomiwake.text.kana import is_kana

LONG_MARK = re.compile("[〳〴]〵|[〱〲]|／″?＼")


def with_marks_said(analysis: Analysis) -> Analysis:
    """For saying only: a mark that is a word of its own is spelled as it is read, or it would be taken for a sign."""
    if not LONG_MARK.search(analysis.text):
        return analysis
    words = (
        word._replace(surface=word.reading) if LONG_MARK.fullmatch(word.surface) and is_kana(word.reading) else word
        for word in analysis.morphemes
    )
    return replace(analysis, morphemes=tuple(words))
