"""Tags every token of a sentence with one of its word's senses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from yomiwake.engines.locate import locate
from yomiwake.errors import BundleError, InputError
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device, open_session
from yomiwake.senses.layout import Layout, Tokens, tidy
from yomiwake.senses.vocabulary import Vocabulary
from yomiwake.senses.windows import batches, cut

KIND = "senses"
GRAPH, VOCABULARY = "senses.onnx", "vocabulary.json"
_BATCH_TOKENS = 2048
_SENTENCES_AT_ONCE = 4096

Token = str | tuple[str, str]
"""A form, or a form and its lemma for a model that was trained on lemmas."""


class Sense(NamedTuple):
    label: str
    """Empty where the corpus leaves such a token without a label."""
    confidence: float
    """The probability of the label among those that its word had in training."""


class SenseTagger:
    def __init__(self, model: str | Path | Bundle, *, device: Device = "auto", threads: int | None = None) -> None:
        """``model`` is a bundle, its folder, or ``models:/NAME@ALIAS``."""
        self.bundle = bundle = model if isinstance(model, Bundle) else locate(model)
        if bundle.kind != KIND:
            raise BundleError(f"{model} is a '{bundle.kind}' model, not a word-sense model: see docs/senses.md")
        try:
            self.layout = Layout(**bundle.settings["layout"])
            self._window = int(bundle.settings["window"])
            self._vocabulary = Vocabulary.load(bundle.file(VOCABULARY))
        except (KeyError, TypeError, ValueError) as error:
            raise BundleError(f"the bundle in {bundle.folder} is damaged: {error!r}") from error
        self._session = open_session(bundle.file(GRAPH), device=device, threads=threads)

    def tag(self, sentence: Sequence[Token]) -> list[Sense | None]:
        """A sense for each token, or ``None`` for a word that training never saw."""
        return next(self.tag_many([sentence]))

    def tag_many(self, sentences: Iterable[Sequence[Token]]) -> Iterator[list[Sense | None]]:
        """The same as ``tag`` on each sentence, but faster. It reads ``sentences`` as it goes."""
        remaining = iter(sentences)
        while chunk := [self._columns(sentence) for sentence in islice(remaining, _SENTENCES_AT_ONCE)]:
            senses = iter(self._tag(chunk))
            for forms, _ in chunk:
                yield list(islice(senses, len(forms)))

    def tag_table(self, tokens: Tokens) -> Iterator[Sense | None]:
        """A sense for each row of what ``layout.read`` returned."""
        edges = [*(index for index, start in enumerate(tokens.starts) if start), len(tokens.forms)]
        sentences = (list(zip(tokens.forms[a:b], tokens.words[a:b], strict=True)) for a, b in pairwise(edges))
        for senses in self.tag_many(sentences):
            yield from senses

    def _columns(self, sentence: Sequence[Token]) -> tuple[list[str], list[str]]:
        if isinstance(sentence, str):
            raise InputError("a sentence must be a list of tokens, not one string")
        forms = [tidy(token if isinstance(token, str) else token[0]) for token in sentence]
        if not self.layout.word:
            return forms, forms
        if any(isinstance(token, str) for token in sentence):
            raise InputError(f"this model needs each token as a pair of {self.layout.form} and {self.layout.word}")
        return forms, [tidy(token[1]) for token in sentence]

    def _tag(self, sentences: Sequence[tuple[list[str], list[str]]]) -> list[Sense | None]:
        labels = self._vocabulary.labels
        words = [word for _, sentence in sentences for word in sentence]
        senses = [Sense(labels[word][0], 1.0) if word in labels else None for word in words]
        for batch in batches(self._vocabulary, cut(self._vocabulary, sentences, self._window), words, _BATCH_TOKENS):
            [chances] = self._session.run(None, batch.inputs)
            for at, best, chance in zip(
                batch.targets, chances.argmax(1).tolist(), chances.max(1).tolist(), strict=True
            ):
                senses[at] = Sense(labels[words[at]][best], chance)
        return senses
