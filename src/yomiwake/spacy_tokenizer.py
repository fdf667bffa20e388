"""A spaCy tokenizer that also fills in lemmas, parts of speech, readings and sentence starts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.formats.universal import joined_tag, universal_pos
from yomiwake.lexicon.user.dictionary import UserDictionary
from yomiwake.lexicon.user.stored import dump_dictionary, load_dictionary
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_katakana

NAME = "yomiwake.Tokenizer.v1"

Files = str | Path | Sequence[str | Path] | None

_RESERVED_IN_FEATURES = str.maketrans("|=,", "｜＝，")


class Tokenizer:
    """Readings are in katakana under ``token.morph.get("Reading")``, as spaCy's own Japanese tokenizer has them."""

    def __init__(self, vocab: Vocab, analyzer: Analyzer | None = None, dictionary_files: Sequence[str] = ()) -> None:
        """The files are read on first use: a saved pipeline holds their words, and loads where they are missing."""
        self.vocab = vocab
        self._analyzer, self._unread = analyzer or Analyzer(), dictionary_files

    @property
    def analyzer(self) -> Analyzer:
        if self._unread:
            self.analyzer = self._analyzer.with_user_dictionary(UserDictionary.read(*self._unread))
        return self._analyzer

    @analyzer.setter
    def analyzer(self, analyzer: Analyzer) -> None:
        self._analyzer, self._unread = analyzer, ()

    def __call__(self, text: str) -> Doc:
        return self._doc(self.analyzer.analyze(text))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """Tokenize in batches, which the analyser sizes by their characters and not by ``batch_size``.

        ``nlp.pipe`` calls a tokenizer text by text, but it takes these documents too.
        """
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
        doc = Doc(
            self.vocab,
            words=[word.surface for word in words],
            spaces=spaces,
            lemmas=[word.lemma for word in words],
            tags=[joined_tag(word) for word in words],
            pos=["SPACE" if word.surface.isspace() else universal_pos(word) for word in words],
            morphs=[_features(word) for word in words],
            sent_starts=starts,
        )
        for token, word in zip(doc, words, strict=True):
            token.norm_ = word.canonical.rpartition("/")[0] if word.canonical else word.lemma
        return doc

    # The model is named in the pipeline's config. What spaCy saves and loads here is the user dictionary.
    def to_bytes(self, **_: Any) -> bytes:
        dictionary = self.analyzer.user_dictionary
        return b"" if dictionary is None else dump_dictionary(dictionary)

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        if data:
            self.analyzer = self._analyzer.with_user_dictionary(load_dictionary(data))
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self.from_bytes(Path(path).read_bytes()) if Path(path).is_file() else self


def _features(word: Morpheme) -> str:
    features = {
        "Reading": to_katakana(word.reading).strip(),
        "Canonical": word.canonical,
        "Inflection": word.conj_type and f"{word.conj_type};{word.conj_form}",
    }
    return "|".join(f"{name}={value.translate(_RESERVED_IN_FEATURES)}" for name, value in features.items() if value)


@spacy.registry.tokenizers(NAME)
def create_tokenizer(
    model: str | None = None, user_dictionary: str | list[str] | None = None
) -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, Analyzer(model), _names(user_dictionary))


def blank(model: str | Path | None = None, user_dictionary: Files = None) -> Language:
    """An empty Japanese pipeline with this tokenizer."""
    settings = {"model": model and str(model), "user_dictionary": _names(user_dictionary) or None}
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": NAME, **settings}}})
    _ = cast(Tokenizer, nlp.tokenizer).analyzer  # Say now if a dictionary is bad.
    return nlp


def _names(files: Files) -> list[str]:
    return [str(files)] if isinstance(files, str | Path) else list(map(str, files or ()))
