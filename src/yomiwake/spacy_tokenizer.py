"""A spaCy tokenizer that also fills in lemmas, parts of speech, readings and sentence starts."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.formats.universal import joined_tag, universal_pos
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_katakana

NAME = "yomiwake.Tokenizer.v1"

_RESERVED_IN_FEATURES = str.maketrans("|=,", "｜＝，")


class Tokenizer:
    """Readings are in katakana under ``token.morph.get("Reading")``, as spaCy's own Japanese tokenizer has them."""

    def __init__(self, vocab: Vocab, analyzer: Analyzer | None = None) -> None:
        self.vocab = vocab
        self.analyzer = analyzer or Analyzer()

    def __call__(self, text: str) -> Doc:
        return self._doc(self.analyzer.analyze(text))

    def pipe(self, texts: Iterable[str]) -> Iterator[Doc]:
        """Tokenize in batches. ``nlp.pipe`` calls a tokenizer text by text, but it takes these documents too."""
        return map(self._doc, self.analyzer.analyze_many(texts))

    def _doc(self, analysis: Analysis) -> Doc:
        words: list[Morpheme] = []
        spaces: list[bool] = []
        starts: list[bool | int | None] = []
        for sentence in analysis.sentences:
            for word in sentence.morphemes:
                if word.surface == " " and word.start > sentence.start and not spaces[-1]:
                    spaces[-1] = True
                else:
                    words.append(word)
                    spaces.append(False)
                    starts.append(word.start == sentence.start)
        return Doc(
            self.vocab,
            words=[word.surface for word in words],
            spaces=spaces,
            lemmas=[word.lemma for word in words],
            tags=[joined_tag(word) for word in words],
            pos=["SPACE" if word.surface.isspace() else universal_pos(word) for word in words],
            morphs=[_features(word) for word in words],
            sent_starts=starts,
        )

    # spaCy saves and loads every tokenizer. This one has no state beyond its settings in the pipeline's config.
    def to_bytes(self, **_: Any) -> bytes:
        return b""

    def from_bytes(self, _data: bytes, **_: Any) -> Self:
        return self

    def to_disk(self, _path: str | Path, **_: Any) -> None:
        return None

    def from_disk(self, _path: str | Path, **_: Any) -> Self:
        return self


def _features(word: Morpheme) -> str:
    features = {
        "Reading": to_katakana(word.reading).strip(),
        "Canonical": word.canonical,
        "Inflection": word.conj_type and f"{word.conj_type};{word.conj_form}",
    }
    return "|".join(f"{name}={value.translate(_RESERVED_IN_FEATURES)}" for name, value in features.items() if value)


@spacy.registry.tokenizers(NAME)
def create_tokenizer(model: str | None = None, user_dictionary: str | None = None) -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, Analyzer(model, user_dictionary=user_dictionary))


def blank(model: str | None = None, user_dictionary: str | None = None) -> Language:
    """An empty Japanese pipeline with this tokenizer."""
    tokenizer = {"@tokenizers": NAME, "model": model, "user_dictionary": user_dictionary}
    return spacy.blank("ja", config={"nlp": {"tokenizer": tokenizer}})
