"""Furigana for whole documents, as a layer over the analysis.

A document is read into passages of running text (``plain``, ``markup``), from which the author's readings are lifted
(``given``). Each passage is analysed, its rubies are chosen (``rubies``) and fitted around the author's readings and
the markup (``fitting``), and they are inserted into the source (``styles``, ``encoded``), which is never rewritten.
"""

from yomiwake.furigana.adding import Furigana
from yomiwake.furigana.styles import render

__all__ = ["Furigana", "render"]
