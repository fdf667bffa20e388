"""All the text that a recipe may learn from, or choose by."""

import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from yomiwake.annotation import Sentence
from yomiwake.corpus.settings import HALVES
from yomiwake.corpus.texts import Pronounced
from yomiwake.training.pipeline.data import held_out, pronounced, pseudo_sentences, training_sentences, unlabelled

PHRASEBOOK = "phrasebook.xz"


@dataclass(frozen=True)
class Inputs:
    train: list[Sentence]
    pseudo: list[Sentence] = field(default_factory=list)
    """Respelled copies of sentences in ``train``, with the same corpus and id."""
    dev: dict[str, list[Sentence]] = field(default_factory=dict)
    unlabelled: Sequence[str] = ()
    pronounced_dev: Mapping[str, list[Pronounced]] = field(default_factory=dict)
    """By corpus. Like ``dev``, these are for choosing a checkpoint and for calibrating, never for learning."""
    reserved: Container[str] = ()
    """Texts kept for evaluation. None is in the fields above, and a recipe drops them from any text that it adds."""
    phrasebook: bytes = b""
    """JMdict's readings, packed."""


class Reserved:
    """Recognises texts whatever their width, spaces and punctuation."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._letters = frozenset(map(_letters, texts))

    def __contains__(self, text: object) -> bool:
        return _letters(str(text)) in self._letters


def read_inputs(data: Path, corpora: Sequence[str]) -> Inputs:
    """Read the data stages' tables, without any training text that is also a pronounced sentence."""
    halves = {half: pronounced(data, half) for half in HALVES}
    reserved = Reserved(each.text for sets in halves.values() for sentences in sets.values() for each in sentences)
    train = [sentence for sentence in training_sentences(data, corpora) if sentence.text not in reserved]
    kept = {(sentence.corpus, sentence.id) for sentence in train}
    copies = (copy for copy in pseudo_sentences(data, corpora) if (copy.corpus, copy.id) in kept)
    return Inputs(
        train=train,
        pseudo=[copy for copy in copies if copy.text not in reserved],
        dev=held_out(data, corpora, "dev"),
        unlabelled=[text for text in unlabelled(data) if text not in reserved],
        pronounced_dev=halves["dev"],
        reserved=reserved,
        phrasebook=(data / PHRASEBOOK).read_bytes() if (data / PHRASEBOOK).exists() else b"",
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
