"""The analysis of one word."""

from typing import NamedTuple

NAME_TAGS = ("人名", "地名", "組織名", "固有名詞")
"""The values of ``subpos`` that a name has."""


class Morpheme(NamedTuple):
    """One word of a text, with ``text[start:end] == surface``. A tag that does not apply is ``None``."""

    surface: str
    reading: str
    lemma: str
    canonical: str | None
    pos: str
    subpos: str | None
    conj_type: str | None
    conj_form: str | None
    start: int
    end: int
    semantics: str = ""
    """JumanDIC's semantic information other than the canonical form, as space-separated items."""
    confidence: float = 1.0
    """The model's probability for this analysis of the word, given the words before it."""
    known: bool = True
    """Whether a lexicon holds the word. The labels of any other word were generated."""
    alternatives: tuple["Morpheme", ...] = ()
    """Other analyses of the same span, best first, when they were asked for."""
