"""Tags every word of a text, or every token of a sentence, with one of its senses.

text → sentences → lattice of possible words → network → best path → calibrated confidence
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from yomiwake.documents import Document, open_document
from yomiwake.engines.locate import SHIPPED_NAME, locate
from yomiwake.errors import BundleError, InputError
from yomiwake.runtime.batching import batches
from yomiwake.runtime.bundle import MANIFEST, Bundle, open_bundle
from yomiwake.runtime.session import Device
from yomiwake.senses.confidence import confidences
from yomiwake.senses.layout import Layout, Tokens, tidy
from yomiwake.senses.model import GRAPH, LEXICON, NAMES, Guess, Model, Sentence
from yomiwake.senses.sentences import Stretch, stretches
from yomiwake.senses.token_model.model import TokenModel

KIND = "senses"
DESIGN = 2
"""The version of a sense bundle's files and features. One that names none holds a ``TokenModel``."""
SHIPPED = Path(__file__).with_name("shipped")
_CHARACTERS_AT_ONCE = 100_000
_SENTENCES_AT_ONCE = 4096

Token = str | tuple[str, str]
"""A form, or a form and its lemma for a model that was trained on lemmas."""


class Sense(NamedTuple):
    label: str
    """Empty where the corpus leaves such a token without a label."""
    confidence: float
    """The chance that the label is right."""


class Word(NamedTuple):
    surface: str
    start: int
    end: int
    """Offsets in characters: of the text, or of the document's file with its markup."""
    sense: str | None
    """``None`` for a word that the model cannot name."""
    confidence: float | None
    """The chance that both the word's boundaries and its sense are right."""
    pos: str
    sentence: int
    """Counted from 1."""
    place: str = ""
    """In a document, where a person finds the word, such as "line 12"."""


class SenseTagger:
    def __init__(
        self, model: str | Path | Bundle = SHIPPED_NAME, *, device: Device = "auto", threads: int | None = None
    ) -> None:
        """``model`` is a bundle, its folder, or ``models:/NAME@ALIAS``. The shipped one labels lexemes."""
        self.bundle = bundle = _open(model)
        if bundle.kind != KIND:
            raise BundleError(f"{model} is a '{bundle.kind}' model, not a word-sense model: see docs/senses.md")
        self._model: Model | TokenModel
        try:
            self.layout = Layout(**bundle.settings["layout"])
            if "design" not in bundle.settings:
                self._model = TokenModel(bundle, device=device, threads=threads)
            elif bundle.settings["design"] > DESIGN:
                raise BundleError(f"the bundle in {bundle.folder} is from a later release: upgrade yomiwake")
            else:
                self._calibration = {way: bundle.settings["calibration"][way] for way in ("text", "tokens")}
                self._model = Model(*map(bundle.file, (GRAPH, LEXICON, NAMES)), device=device, threads=threads)
        except (KeyError, TypeError, ValueError) as error:
            raise BundleError(f"the bundle in {bundle.folder} is damaged: {error!r}") from error

    def tag_text(self, text: str) -> list[Word]:
        """Divide raw text into sentences and words, and tag each word. Spaces are no words."""
        return [word for _, word in self._words(self._text_model(), [text])]

    def tag_document(
        self, source: str | Path | Document, *, kind: str | None = None, encoding: str | None = None
    ) -> Iterator[Word]:
        """The same for the running text of any file that ``furigana`` takes. It tags as the words are asked for."""
        document = source if isinstance(source, Document) else open_document(source, kind=kind, encoding=encoding)
        words = self._words(self._text_model(), (passage.text for passage in document.passages))
        return (_placed(word, document, number) for number, word in words)

    def tag(self, sentence: Sequence[Token]) -> list[Sense | None]:
        """A sense for each token, or ``None`` for a word that the model cannot name."""
        return next(self.tag_many([sentence]))

    def tag_many(self, sentences: Iterable[Sequence[Token]]) -> Iterator[list[Sense | None]]:
        """The same as ``tag`` on each sentence, but faster. It reads ``sentences`` as it goes."""
        remaining = iter(sentences)
        while chunk := [self._columns(sentence) for sentence in islice(remaining, _SENTENCES_AT_ONCE)]:
            senses: Iterator[Sense | None]
            if isinstance(self._model, TokenModel):
                answers = self._model.label([(forms, lemmas or forms) for forms, lemmas in chunk])
                senses = (Sense(*answer) if answer else None for answer in answers)
            else:
                senses = self._senses(self._model.label(chunk), "tokens")
            for forms, _ in chunk:
                yield list(islice(senses, len(forms)))

    def tag_table(self, tokens: Tokens) -> Iterator[Sense | None]:
        """A sense for each row of what ``layout.read`` returned."""
        edges = [*(index for index, start in enumerate(tokens.starts) if start), len(tokens.forms)]
        sentences = (list(zip(tokens.forms[a:b], tokens.words[a:b], strict=True)) for a, b in pairwise(edges))
        for senses in self.tag_many(sentences):
            yield from senses

    def _text_model(self) -> Model:
        if not isinstance(self._model, Model):
            raise InputError(
                f"the model in {self.bundle.folder} is from before 0.3, and reads only tables of tokens: "
                "train it again to tag raw text, or give --kind table if this is a table"
            )
        return self._model

    def _words(self, model: Model, texts: Iterable[str]) -> Iterator[tuple[int, Word]]:
        """Each word with the place of its text among ``texts``."""
        for batch in batches(stretches(texts), lambda each: len(each.piece.text), _CHARACTERS_AT_ONCE):
            guesses = model.divide([each.piece for each in batch])
            senses = self._senses(guesses, "text")
            for stretch, words in zip(batch, guesses, strict=True):
                for guess, sense in zip(words, senses, strict=False):
                    if stretch.piece.text[guess.start : guess.end].strip():
                        yield stretch.number, _word(stretch, guess, sense)

    def _senses(self, sentences: Sequence[Sequence[Guess]], way: str) -> Iterator[Sense | None]:
        chances = iter(confidences(sentences, self._calibration[way]))
        for words in sentences:
            for word in words:
                yield Sense(word.entry.meaning.label, next(chances)) if word.entry else None

    def _columns(self, sentence: Sequence[Token]) -> Sentence:
        if isinstance(sentence, str):
            raise InputError("a sentence must be a list of tokens, not one string: use tag_text for raw text")
        forms = [tidy(token if isinstance(token, str) else token[0]) for token in sentence]
        if not self.layout.word:
            return forms, None
        if any(isinstance(token, str) for token in sentence):
            raise InputError(f"this model needs each token as a pair of {self.layout.form} and {self.layout.word}")
        return forms, [tidy(token[1]) for token in sentence]


def _open(model: str | Path | Bundle) -> Bundle:
    if isinstance(model, Bundle):
        return model
    return open_bundle(SHIPPED) if model == SHIPPED_NAME and not Path(model, MANIFEST).exists() else locate(model)


def _word(stretch: Stretch, guess: Guess, sense: Sense | None) -> Word:
    start, end = stretch.offsets[guess.start], stretch.offsets[guess.end]
    label, confidence = sense or (None, None)
    return Word(stretch.text[start:end], start, end, label, confidence, guess.pos, stretch.sentence)


def _placed(word: Word, document: Document, number: int) -> Word:
    passage = document.passages[number]
    start, end = passage.starts[word.start], passage.ends[word.end - 1]
    return word._replace(start=start, end=end, place=document.place(passage, word.start))
