"""Pitch accent for the readings of any analysis. ``phrases.py`` shows the way from a text to its accent phrases."""

from yomiwake.accent.words import SpokenWord, pronounce

__all__ = ["SpokenWord", "pronounce"]
