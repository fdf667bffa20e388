"""Runs the network over lattices: it divides raw text into words, or takes given tokens, and labels each."""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from yomiwake.runtime.session import Device, open_session
from yomiwake.senses.lattice import Array, Lattice, Lattices, equal_lengths
from yomiwake.senses.lexicon import LONGEST_WORD, Entry, Lexicon
from yomiwake.senses.paths import IMPOSSIBLE, best_paths, word_probabilities
from yomiwake.senses.spelling import plain_spelling
from yomiwake.text.pieces import Piece
from yomiwake.text.spelling import spell

GRAPH, LEXICON, NAMES = "senses.onnx", "lexicon.json.gz", "names.json.gz"
_BATCH_CHARACTERS = 2048

Sentence = tuple[Sequence[str], Sequence[str] | None]
"""Its tokens' forms, and their lemmas if those are given."""


class Guess(NamedTuple):
    start: int
    end: int
    pos: str
    entry: Entry | None = None
    probability: float = 0.0
    """Of the entry's label on just this stretch, before calibration."""
    familiarity: float = 0.0
    """The share of its ``CONTEXTS`` in which training had the word with this label."""


class Names(NamedTuple):
    features: list[str]
    """Of the network's embeddings, from row 1."""
    pos: list[str]
    """The part of speech that each class of its side task stands for."""

    @classmethod
    def load(cls, path: Path) -> "Names":
        return cls(**orjson.loads(gzip.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(orjson.dumps(self._asdict()), mtime=0))


class _Scores(NamedTuple):
    """The network's answer for a batch."""

    candidates: list[float]
    """The probability of each candidate, given that its span is a word."""
    familiarities: list[float]
    firsts: list[dict[tuple[int, int], tuple[int, list[Entry]]]]
    """For each text and each of its spans, the place of its first candidate, and its entries."""
    words: Array
    """As ``paths`` takes them."""
    pos: list[list[int]]
    """The class of a word that ends at each character."""


class Model:
    def __init__(
        self, graph: Path, lexicon: Path, names: Path, *, device: Device = "auto", threads: int | None = None
    ) -> None:
        self._names = Names.load(names)
        self._lattices = Lattices(Lexicon.load(lexicon), self._names.features)
        self._session = open_session(graph, device=device, threads=threads)

    def divide(self, pieces: Sequence[Piece]) -> list[list[Guess]]:
        """The words of each piece of raw text."""
        texts = [plain_spelling(piece.text) for piece in pieces]
        guesses: list[list[Guess]] = [[] for _ in pieces]
        for places in equal_lengths(texts, _BATCH_CHARACTERS):
            scores = self._score([self._lattices.of_text(texts[place]) for place in places])
            for words, place in zip(scores.words, places, strict=True):
                _forbid(words, pieces[place])
            probabilities, _ = word_probabilities(scores.words)
            for row, (place, path) in enumerate(zip(places, best_paths(scores.words), strict=True)):
                chances = probabilities[row]
                guesses[place] = [self._guess(scores, row, a, b, float(chances[a, b - a - 1])) for a, b in path]
        return guesses

    def label(self, sentences: Sequence[Sentence]) -> list[list[Guess]]:
        """A guess for each given token."""
        joined = [join_tokens(forms) for forms, _ in sentences]
        guesses: list[list[Guess]] = [[] for _ in sentences]
        for places in equal_lengths([text for text, _ in joined], _BATCH_CHARACTERS):
            scores = self._score([self._lattices.of_tokens(*joined[place], sentences[place][1]) for place in places])
            for row, place in enumerate(places):
                guesses[place] = [self._guess(scores, row, start, end, 1.0) for start, end in joined[place][1]]
        return guesses

    def _score(self, lattices: Sequence[Lattice]) -> _Scores:
        inputs = self._lattices.inputs(lattices)
        candidates, unknown, pos = self._session.run(None, inputs)
        # A word's weight is the sum of its entries' and that of its being a word that the lexicon lacks.
        cells = word_cells(inputs)
        weights = np.exp(candidates.astype(np.float64))
        totals = np.exp(unknown.astype(np.float64)).ravel() + np.bincount(cells, weights, unknown.size)
        places = accumulate((len(span.choices.entries) for each in lattices for span in each.spans), initial=0)
        firsts = [{(a, b): (next(places), choices.entries) for a, b, choices in each.spans} for each in lattices]
        familiarities = (inputs["contexts"] > 0).mean(axis=1).tolist()
        return _Scores(
            (weights / totals[cells]).tolist(),
            familiarities,
            firsts,
            np.log(totals).reshape(unknown.shape),
            pos.tolist(),
        )

    def _guess(self, scores: _Scores, row: int, start: int, end: int, is_a_word: float) -> Guess:
        if (start, end) not in scores.firsts[row]:
            return Guess(start, end, self._names.pos[scores.pos[row][end - 1]])
        first, entries = scores.firsts[row][start, end]
        chances = list(zip(scores.candidates[first : first + len(entries)], entries, strict=True))
        of_label = defaultdict[str, float](float)  # One label may come with several parts of speech.
        for chance, entry in chances:
            of_label[entry.meaning.label] += chance
        _, best = max(chances, key=lambda pair: (of_label[pair[1].meaning.label], pair[0]))
        familiarity = scores.familiarities[first + entries.index(best)]
        return Guess(start, end, best.meaning.pos, best, is_a_word * of_label[best.meaning.label], familiarity)


def join_tokens(forms: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """The text that the model reads for a sentence of tokens, and where each is in it. An empty one is a space."""
    spelled = [spell(form).text or " " for form in forms]
    return plain_spelling("".join(spelled)), list(pairwise(accumulate(map(len, spelled), initial=0)))


def word_cells(inputs: dict[str, Array]) -> Array:
    """For each candidate, the place of its word in the flattened ``(texts, characters, LONGEST_WORD)`` scores."""
    first, last = inputs["spans"][inputs["candidates"][:, 0], :2].T
    return first * LONGEST_WORD + np.minimum(last - first, LONGEST_WORD - 1)


def _forbid(words: Array, piece: Piece) -> None:
    """No word may run over one of the piece's cuts, or start at one of its joins."""
    words[list(piece.joins)] = IMPOSSIBLE
    for cut in piece.cuts:
        for start in range(max(cut - LONGEST_WORD + 1, 0), cut):
            words[start, cut - start :] = IMPOSSIBLE
