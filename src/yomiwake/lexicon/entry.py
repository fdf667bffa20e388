"""A word as a lexicon lists it."""

from typing import NamedTuple

Tags = tuple[str, str | None, str | None, str | None]
"""Part of speech, its subdivision, conjugation type and conjugation form."""


class Entry(NamedTuple):
    """One inflected form. The fields up to ``conj_form`` are in the order of a ``Morpheme``'s."""

    surface: str
    reading: str
    lemma: str
    canonical: str | None
    pos: str
    subpos: str | None
    conj_type: str | None
    conj_form: str | None
    semantics: str = ""

    @property
    def tags(self) -> Tags:
        return self.pos, self.subpos, self.conj_type, self.conj_form
