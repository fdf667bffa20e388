"""The one class to learn."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, get_args

from yomiwake.analysis import Analysis
from yomiwake.engines.load import load_engine
from yomiwake.engines.locate import locate
from yomiwake.errors import BundleError, DeviceError, InputError
from yomiwake.ids.settle import settle
from yomiwake.ids.whole_words import join_split_nouns
from yomiwake.morpheme import Morpheme
from yomiwake.readings.numbers import read_numbers
from yomiwake.runtime.batching import batches
from yomiwake.runtime.bundle import Bundle, open_bundle
from yomiwake.runtime.engine import MAX_BEAM, Engine
from yomiwake.runtime.forking import LOADING
from yomiwake.runtime.long_sentences import BATCH_CHARACTERS, decode_long
from yomiwake.runtime.session import Device
from yomiwake.spellings.written_kana import as_written
from yomiwake.text.lines import MAX_CHARACTERS
from yomiwake.text.parts import Part, cut_into_parts
from yomiwake.text.pieces import Piece, concatenate, divide
from yomiwake.text.restore import restore
from yomiwake.text.sentences import find_breaks
from yomiwake.text.spelling import Spelling, spell

if TYPE_CHECKING:
    from yomiwake.lexicon.user.dictionary import UserDictionary

_FIRST_BATCHES = (250, 1000, 4000)

Dictionaries: TypeAlias = "UserDictionary | str | Path | Sequence[str | Path]"


class Analyzer:
    """Splits Japanese text into words. It is safe to share between threads, and can be pickled for other processes.

    ``model`` is a bundle, its folder or a ``models:/`` address; by default it is the model inside the package. It is
    checked at once and loaded on first use. ``beam`` is the width of the search, 1 for greedy; by default it is the
    model's own. ``threads`` limits the cores that the model uses.
    """

    def __init__(
        self,
        model: Bundle | str | Path | None = None,
        *,
        device: Device = "auto",
        beam: int | None = None,
        user_dictionary: Dictionaries | None = None,
        threads: int | None = None,
    ) -> None:
        if device not in get_args(Device):
            raise DeviceError(f"unknown device '{device}': choose auto, cpu or cuda")
        _check_count("threads", threads, 1, 1024)
        self._bundle: Bundle | None = (
            model if isinstance(model, Bundle) else open_bundle() if model is None else locate(model)
        )
        self._configure(partial(load_engine, self._bundle, device=device, threads=threads), beam, user_dictionary)
        self._load_copy = partial(_shared_engine, self._bundle.folder.resolve(), self._bundle.digest, device, threads)
        if device == "cuda":
            self._engine()  # Say now if there is no GPU.

    @classmethod
    def from_engine(
        cls, engine: Engine, *, beam: int | None = None, user_dictionary: Dictionaries | None = None
    ) -> Self:
        """An analyser for a model that is already loaded."""
        analyzer = cls.__new__(cls)
        analyzer._bundle = None
        analyzer._load_copy = partial(_given, engine)
        analyzer._configure(analyzer._load_copy, beam, user_dictionary)
        return analyzer

    def _configure(self, load: Callable[[], Engine], beam: int | None, dictionary: Dictionaries | None) -> None:
        _check_count("beam", beam, 1, MAX_BEAM)
        self._beam, self._dictionary = beam, None if dictionary is None else _read(dictionary)
        self._load = load
        self._engines: dict[int, Engine] = {}

    @property
    def bundle(self) -> Bundle:
        if self._bundle is None:
            raise BundleError("this analyser was made from an engine, and has no bundle")
        return self._bundle

    @property
    def device(self) -> str:
        """Where the model really runs: ``cpu`` or ``cuda``. Asking loads it."""
        return self._engine().device

    @property
    def user_dictionary(self) -> UserDictionary | None:
        return self._dictionary

    def with_user_dictionary(self, dictionary: UserDictionary | None) -> Self:
        """An analyser with the same model and settings."""
        analyzer = copy.copy(self)
        analyzer._dictionary = dictionary
        return analyzer

    def shared_with_forks(self) -> Self:
        """An analyser whose model a forked child need not load again. That is safe on the CPU with ``threads=1``,
        if no other thread is analysing at the fork."""
        return self.from_engine(self._engine(), beam=self._beam, user_dictionary=self._dictionary)

    def analyze(self, text: str, *, alternatives: int = 0) -> Analysis:
        """Analyse any text. Each word gets up to ``alternatives`` other analyses, best first."""
        _check_count("alternatives", alternatives, 0, MAX_BEAM)
        return self._analyze([_checked(text)], alternatives)[0]

    def analyze_many(self, texts: Iterable[str], *, alternatives: int = 0) -> Iterator[Analysis]:
        """Analyse texts lazily and in order, many times faster than one by one. It reads ahead by one batch."""
        if isinstance(texts, str):
            raise TypeError("analyze_many takes an iterable of texts; use analyze for one text")
        _check_count("alternatives", alternatives, 0, MAX_BEAM)
        return (analysis for batch in _batches(texts) for analysis in self._analyze(batch, alternatives))

    def parts(self, text: str, size: int) -> Iterator[Part]:
        """Cut a text into parts of about ``size`` characters, for a caller that cannot hold all its words at once."""
        return cut_into_parts(text, size, breaks_of=self._breaks, max_length=self._engine().max_length)

    def _analyze(self, texts: list[str], alternatives: int) -> list[Analysis]:
        """A text's whole way: normalise its characters, cut it into sentences, find their words, and map those back."""
        spellings = list(map(spell, texts))
        breaks = list(map(self._breaks, spellings))
        sentences = [
            sentence
            for spelling, offsets in zip(spellings, breaks, strict=True)
            if spelling.text
            for sentence in divide(Piece(spelling.text.replace("\n", " "), spelling.cuts, spelling.joins), offsets)
        ]
        found = self._find_words(sentences, alternatives)
        if self._dictionary:
            from yomiwake.lexicon.user.overlay import Overlay

            overlay = Overlay(self._dictionary, sentences, found)
            found = overlay.apply(self._find_words(overlay.to_decode_again, alternatives))
        remaining = iter(found)
        analyses = []
        for text, spelling, offsets in zip(texts, spellings, breaks, strict=True):
            words = concatenate(islice(remaining, len(offsets) + 1)) if text else []
            if not spelling.plain:
                words = restore(words, text, spelling)
            if spelling.offsets:
                offsets = [spelling.offsets[offset] for offset in offsets]
            analyses.append(Analysis(text, tuple(words), tuple(offsets)))
        return analyses

    def _find_words(self, sentences: Sequence[Piece], alternatives: int) -> list[list[Morpheme]]:
        """The model chooses the words. docs/architecture.md has what each step after it is worth."""
        if not sentences:
            return []
        chosen = decode_long(self._engine(), sentences, beam=self._beam, alternatives=alternatives)
        found = []
        for sentence, words in zip(sentences, chosen, strict=True):
            words = join_split_nouns(words, sentence.cuts)  # 書き|込み is 書き込み.
            words = settle(words)  # 問合せ gets the id of 問い合わせ, and no reading drops a word's own kana.
            words = read_numbers(words)  # 3匹 reads さんびき.
            found.append(as_written(words, sentence.text))  # The model's 思う is written 思ふ, and reads おもふ.
        return found

    def _breaks(self, spelling: Spelling) -> list[int]:
        """Where sentences start, except within a grapheme cluster, a link or a word of the user's."""
        breaks = find_breaks(spelling.text)
        if not breaks:
            return breaks
        covered = set(spelling.joins)
        for match in self._dictionary.find(spelling.text) if self._dictionary else ():
            covered.update(range(match.start + 1, match.end))
        return [offset for offset in breaks if offset not in covered]

    def _engine(self) -> Engine:
        process = os.getpid()  # An engine's threads do not survive a fork, so each process loads its own.
        if process not in self._engines:
            with LOADING:
                if process not in self._engines:
                    self._engines[process] = self._load()
        return self._engines[process]

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("_bundle", "_load_copy", "_beam", "_dictionary")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._configure(self._load_copy, self._beam, self._dictionary)


def _read(dictionary: Dictionaries) -> UserDictionary:
    from yomiwake.lexicon.user.dictionary import UserDictionary  # Only those who use it pay for importing it.

    if isinstance(dictionary, UserDictionary):
        return dictionary
    return UserDictionary.read(*([dictionary] if isinstance(dictionary, str | os.PathLike) else dictionary))


def _given(engine: Engine) -> Engine:
    return engine


def _shared_engine(folder: Path, digest: str, device: Device, threads: int | None) -> Engine:
    """A pool unpickles the analyser anew for every task, so the copies in one process share one engine."""
    return _engine_of_process(os.getpid(), folder, digest, device, threads)


@lru_cache(maxsize=4)
def _engine_of_process(_process: int, folder: Path, digest: str, device: Device, threads: int | None) -> Engine:
    bundle = open_bundle(folder)
    if bundle.digest != digest:
        raise BundleError(f"the bundle in {folder} has changed since this analyser was made")
    return load_engine(bundle, device=device, threads=threads)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """A stream starts with small batches, so that its first results come soon. An error loses no text before it."""
    sizes = chain(() if isinstance(texts, Sequence) else _FIRST_BATCHES, repeat(BATCH_CHARACTERS))
    return batches(map(_checked, texts), lambda text: len(text) + 1, sizes)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a text must be a str, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a text of {len(text):,} characters is longer than the limit of {MAX_CHARACTERS:,}")
    return text


def _check_count(name: str, count: int | None, least: int, most: int) -> None:
    if count is not None and not (isinstance(count, int) and least <= count <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most}, not {count!r}")
