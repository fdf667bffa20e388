"""An annotated sentence."""

from typing import NamedTuple

from yomiwake.text.kana import to_narrow


class Word(NamedTuple):
    """The annotation of one word. A tag that does not apply is ``None``."""

    surface: str
    readings: tuple[str, ...]
    """Every reading that counts as right, the usual one first."""
    lemma: str
    canonicals: tuple[str, ...]
    """Every canonical form that counts as right. Empty where JumanDIC has none."""
    pos: str
    subpos: str | None
    conj_type: str | None
    conj_form: str | None
    respelled: bool = False
    """Whether pseudo-data replaced the word's kanji with kana."""


class Sentence(NamedTuple):
    corpus: str
    split: str
    document: str
    id: str
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        return "".join(word.surface for word in self.words)

    def narrowed(self) -> "Sentence":
        """The sentence in the spelling that the models see."""
        words = (
            word._replace(
                surface=to_narrow(word.surface),
                readings=tuple(map(to_narrow, word.readings)),
                lemma=to_narrow(word.lemma),
            )
            for word in self.words
        )
        return self._replace(words=tuple(words))
