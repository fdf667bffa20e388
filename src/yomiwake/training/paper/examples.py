"""The encode stage's folder: a vocabulary, and the annotated sentences with one line chosen for each word."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.paper.lines import Line
from yomiwake.engines.paper.vocabulary import FILE as VOCABULARY_FILE
from yomiwake.errors import InputError
from yomiwake.lexicon.entry import Entry
from yomiwake.text.kana import to_hiragana, to_narrow
from yomiwake.training.paper.sequences import Words, fits, text_of
from yomiwake.training.paper.settings import Settings
from yomiwake.training.paper.vocabulary import make_vocabulary

_SUMMARY, _SENTENCES = "summary.json", "sentences.json"


def write_examples(
    train: list[Sentence], pseudo: list[Sentence], dev: Mapping[str, list[Sentence]], settings: Settings, folder: Path
) -> dict[str, int]:
    """Returns for each set how many sentences fit in the model's window, and how many are too long."""
    dev = {name: sentences for name, sentences in dev.items() if not name.endswith((".nouns", ".inflected"))}
    annotated = {"train": train, "pseudo": list(first_copies(pseudo, settings.pseudo_copies))}
    sets = _as_entries(annotated | {f"dev.{name}": sentences for name, sentences in dev.items()})
    # Pseudo-data has no say in the vocabulary, so that models with and without it can share their first part.
    lines = Counter(Line(*word[:4]) for word in chain(*sets["train"]))
    vocabulary, rows = make_vocabulary(lines, settings.checkpoint, settings.vocabulary_size)

    counts, longest = {"vocabulary": len(vocabulary)}, 0
    for name, sentences in sets.items():
        lengths = [len(text_of(words)) for words in sentences if fits(words, vocabulary, settings)]
        counts |= {name: len(lengths), f"{name}.too_long": len(sentences) - len(lengths)}
        longest = max([longest, *lengths])
    if not counts["train"]:
        raise InputError("no training sentence fits in max_source_tokens and max_target_tokens")
    # A character takes at most one token, so a text of max_length always fits in the encoder's window.
    max_length = min(longest, settings.max_source_tokens - len(vocabulary.source("")))

    folder.mkdir(parents=True, exist_ok=True)
    vocabulary.save(folder / VOCABULARY_FILE)
    (folder / _SUMMARY).write_text(json.dumps({"rows": rows, "max_length": max_length, "dev": list(dev)}))
    numbers: dict[Entry, int] = {}
    numbered = {
        name: [[numbers.setdefault(word, len(numbers)) for word in words] for words in sentences]
        for name, sentences in sets.items()
    }
    (folder / _SENTENCES).write_text(json.dumps({"words": list(numbers), "sets": numbered}))
    return counts


def read_summary(folder: Path) -> dict[str, Any]:
    return json.loads((folder / _SUMMARY).read_bytes())


def read_sets(folder: Path) -> dict[str, list[Words]]:
    """The sentences of ``train``, ``pseudo`` and each ``dev.<corpus>``."""
    stored = json.loads((folder / _SENTENCES).read_bytes())
    words = [Entry(*fields) for fields in stored["words"]]
    return {
        name: [[words[number] for number in numbers] for numbers in sentences]
        for name, sentences in stored["sets"].items()
    }


def first_copies(pseudo: Iterable[Sentence], copies: int) -> Iterator[Sentence]:
    seen: Counter[tuple[str, str]] = Counter()
    for sentence in pseudo:
        seen[sentence.corpus, sentence.id] += 1
        if seen[sentence.corpus, sentence.id] <= copies:
            yield sentence


def _as_entries(sets: Mapping[str, list[Sentence]]) -> dict[str, list[Words]]:
    """Of several right canonical forms, the model learns the one that is commonest where there is no doubt."""
    certain = Counter(
        word.canonicals[0] for sentence in sets["train"] for word in sentence.words if len(word.canonicals) == 1
    )

    @cache
    def entry(word: Word) -> Entry:
        canonical = max(word.canonicals, key=certain.__getitem__, default=None)
        tags = word.pos, word.subpos, word.conj_type, word.conj_form
        surface, reading, lemma = map(to_narrow, (word.surface, word.readings[0], word.lemma))
        return Entry(surface, to_hiragana(reading), lemma, canonical, *tags)

    return {name: [list(map(entry, sentence.words)) for sentence in sentences] for name, sentences in sets.items()}
