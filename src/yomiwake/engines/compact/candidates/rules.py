"""The ways in which a word becomes a candidate. Stored models depend on each: to change one, add a new name."""

from enum import StrEnum, auto


class Rule(StrEnum):
    PUBLISHED_JUMANDIC = auto()
    """Every entry of JumanDIC, as its package has it."""
    AUDITED_JUMANDIC = auto()
    """The same in its place, without the readings that are scraps of text."""
    SUDACHI_WORDS = auto()
    """The words and readings of SudachiDict that JumanDIC lacks."""
    OTHER_OKURIGANA = auto()
    """JumanDIC's verbs and adjectives with one kana fewer or more, as older prose spells them."""
    CORPUS_WORDS = auto()
    """The words of the training data that the dictionaries lack."""
    OPEN_SPANS = auto()
    """Spans that no lexicon lists, drawn with MeCab's and Sudachi's bounds. They keep any text decodable."""
    OPEN_SPANS_WITHOUT_MECAB = auto()
    """The same in their place, with Sudachi's bounds alone. Every design has one of the two."""
    OTHER_SPELLINGS = auto()
    """The dictionaries' entries in an old or casual spelling: see ``spellings/swaps.py``."""
    SUDACHI_READINGS = auto()
    """Sudachi's reading of a span, on copies of its candidates, where none of them has it."""
    HAQUMEI_READINGS = auto()
    """The same for haqumei, whose words are open spans too."""
    PHRASEBOOK_READINGS = auto()
    """The same for the phrases of the bundle's phrasebook."""
