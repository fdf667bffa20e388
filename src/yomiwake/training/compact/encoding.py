"""The recipe's first step: from all its text to examples and learned tables."""

import json
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.candidates.lexicon import Counts, Lexicon, dictionaries
from yomiwake.engines.compact.candidates.rules import Rule
from yomiwake.engines.compact.candidates.sources import corpus_source, pack_words
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.hashing import HashSet
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.engines.compact.phrasebook.table import Phrasebook, listings_by_surface
from yomiwake.errors import InputError
from yomiwake.formats.marked import MarkedLine, read_lines
from yomiwake.lexicon.table import jumandic_table
from yomiwake.readings.cases import number_sentences
from yomiwake.text.kana import to_narrow
from yomiwake.training.compact.agreed_readings import agreed_readings, with_agreed_readings
from yomiwake.training.compact.ceiling import ceiling, without_numerals
from yomiwake.training.compact.collocations import Collocations
from yomiwake.training.compact.common_readings import common_reading_sentences
from yomiwake.training.compact.dictionary_sentences import compound_sentences, word_sentences
from yomiwake.training.compact.encoder import SentenceEncoder, joined, with_entry_ids, with_text_ids
from yomiwake.training.compact.examples import DESIGN, ENTRIES, TRAIN, Columns, dev_file
from yomiwake.training.compact.kanji_readings import learn_kanji_readings
from yomiwake.training.compact.marked import marked_sentence
from yomiwake.training.compact.phrase_sentences import phrase_sentences, unlisted_phrase_sentences
from yomiwake.training.compact.rehearsal import write_rehearsal
from yomiwake.training.compact.sentence_parts import (
    Item,
    cut_or_keep,
    stopped_or_not,
    with_other_okurigana,
    with_styles,
)
from yomiwake.training.compact.styles.kana import words_in_kana
from yomiwake.training.compact.styles.queries import listed_nouns, queries
from yomiwake.training.compact.styles.replies import replies
from yomiwake.training.compact.tidying import tidy, without_unchecked
from yomiwake.training.compact.verbal_nouns import missing_nouns
from yomiwake.training.compact.vocabularies import entry_vocabulary, text_vocabulary
from yomiwake.training.compact.word_counts import FOLDS, WordCounts, fold_of
from yomiwake.training.pipeline.inputs import Inputs


def encode(inputs: Inputs, settings: Mapping[str, Any], examples: Path) -> dict[str, Any]:
    data, design = settings["data"], _design(settings)
    unchecked = frozenset(data.get("unchecked_readings", ()))
    corpus, copies = (without_unchecked(tidy(each), unchecked) for each in (inputs.train, inputs.pseudo))
    marked = list(map(marked_sentence, _lines(data["marked"], inputs)))
    tables = [source.table for source in dictionaries(design.candidates)]
    in_kana = words_in_kana(corpus) if Rule.OTHER_SPELLINGS in design.candidates else []
    nouns = missing_nouns(corpus) if data.get("common_readings") else []
    counts = WordCounts(
        corpus + marked + in_kana + nouns, lambda surface: [entry for each in tables for entry in each.lookup(surface)]
    )
    packed_words = pack_words(counts.corpus_words)
    corpus_words = corpus_source(packed_words, cached=False)
    vectors = _word_vectors(data, design, corpus + marked)

    if data.get("agreed_readings"):  # After counting: the counts are of labels that somebody chose.
        marked = with_agreed_readings(marked)
    generated, pronounced = tidy(number_sentences(data["numbers"], 0)), _pronounced(data, corpus, marked, inputs)
    folds = _folds(design, corpus, marked + generated, copies)
    collocations = Collocations(folds, from_dictionary=bool(data.get("dictionary_collocations")))
    phrasebook = Phrasebook(inputs.phrasebook)
    if Rule.OTHER_SPELLINGS in design.candidates:  # After the collocations, which are of words that stood together.
        folds = [list(map(with_styles, items)) for items in folds]
    for sentence in corpus:
        folds[fold_of(sentence)] += [[query] for query in queries(sentence)]

    def lexicon_without(fold: int | None, phrasebook: Phrasebook = phrasebook) -> Lexicon:
        seen, beside = Counts(*counts.counts(without=fold)), HashSet(collocations.hashes(without=fold))
        return Lexicon(design.candidates, corpus_words, seen, beside, phrasebook)

    lexicon = lexicon_without(None)
    encoder = SentenceEncoder(design, lexicon, counts.open_tags, vectors.get("spellings", np.zeros(0, np.uint32)))
    parts = list(encoder.pronounced(pronounced, lexicon))
    if count := data.get("unlisted_phrases"):
        unlisted = unlisted_phrase_sentences(corpus, listings_by_surface(inputs.phrasebook), count)
        parts += encoder.pronounced(unlisted, lexicon_without(None, phrasebook.without_uncommon_phrases()))
    short = listed_nouns(corpus, data.get("lone_nouns", 0)) + replies(data.get("replies", 0))
    parts += encoder.annotated([[sentence] for sentence in short], lexicon)
    for fold, items in enumerate(tqdm(folds, desc="Encoding", unit="fold")):
        parts += encoder.annotated(items, lexicon_without(fold))
    sets = {TRAIN: joined(parts)}
    for name, sentences in inputs.dev.items():
        sets[dev_file(name)] = joined(list(encoder.annotated([[sentence] for sentence in tidy(sentences)], lexicon)))
    ceilings = {}
    for name, said in inputs.pronounced_dev.items():
        if usable := without_numerals(said):
            sets[dev_file(name)] = joined(list(encoder.pronounced(usable, lexicon)))
            ceilings[name] = ceiling(usable, lexicon)

    entries, (counted, times) = encoder.entries(), counts.counts()
    spelled = chain(jumandic_table() if data["spell_from_dictionary"] else (), counts.corpus_words)
    learned = LearnedTables(
        packed_words=packed_words,
        open_tags=counts.open_tags,
        kanji_readings=learn_kanji_readings(spelled),
        counted=counted,
        counts=times,
        collocations=collocations.hashes(),
        text_vocabulary=text_vocabulary(sets[TRAIN], data["min_count"]),
        entry_vocabulary=entry_vocabulary(sets[TRAIN], entries["hashes"], design.entry_features, data["min_count"]),
        phrasebook=np.frombuffer(inputs.phrasebook, np.uint8),
        **vectors,
    )
    _save(examples, design, learned, entries, sets)
    write_rehearsal((to_narrow(line.text) for line in _lines(data.get("rehearsal"), inputs)), examples)
    return {
        "sentences": len(corpus),
        "marked": len(marked),
        "pronounced": len(pronounced),
        "corpus_words": len(counts.corpus_words),
        "collocations": len(learned.collocations),
        "text_vocabulary": len(learned.text_vocabulary),
        "entry_vocabulary": len(learned.entry_vocabulary),
        "ceiling": ceilings,
    }


def _design(settings: Mapping[str, Any]) -> Design:
    names = dict(settings["design"])
    if not settings["data"].get("word_vectors"):
        names |= {"text_vectors": [], "entry_vectors": []}
    design = Design.for_training(names)
    if unknown := design.unknown_names():
        raise InputError(f"the preset's design names {', '.join(unknown)}, which docs/compact-model.md does not list")
    return design


def _lines(path: str | None, inputs: Inputs) -> list[MarkedLine]:
    return [line for line in read_lines(Path(path)) if line.text not in inputs.reserved] if path else []


def _pronounced(
    data: Mapping[str, Any], corpus: list[Sentence], marked: list[Sentence], inputs: Inputs
) -> list[Pronounced]:
    """Text whose reading comes from the dictionaries and the analysers."""
    found = list(agreed_readings(map(to_narrow, inputs.unlabelled))) if data.get("agreed_readings") else []
    for setting, make in (("dictionary_words", word_sentences), ("dictionary_compounds", compound_sentences)):
        found += make(corpus, data[setting]) if data.get(setting) else []
    if listings := listings_by_surface(inputs.phrasebook):
        found += phrase_sentences(corpus, listings, data.get("dictionary_phrases", 0))
        found += common_reading_sentences(corpus, marked, listings, data.get("common_readings", 0))
    return found


def _word_vectors(data: Mapping[str, Any], design: Design, sentences: list[Sentence]) -> Columns:
    if not design.text_vectors and not design.entry_vectors:
        return {}
    from yomiwake.training.compact.word_vectors import word_vectors  # transformers' models are slow to import.

    spellings, vectors = word_vectors((sentence.text for sentence in sentences), data["word_vectors"])
    return {"spellings": spellings, "vectors": vectors}


def _folds(design: Design, corpus: list[Sentence], others: list[Sentence], pseudo: list[Sentence]) -> list[list[Item]]:
    copies = defaultdict(list)
    for copy in pseudo:
        copies[copy.corpus, copy.id].append(copy)
    folds: list[list[Item]] = [[] for _ in range(FOLDS)]
    for sentence in corpus:
        folds[fold_of(sentence)] += cut_or_keep([sentence, *copies[sentence.corpus, sentence.id]])
        if Rule.OTHER_OKURIGANA in design.candidates:
            folds[fold_of(sentence)] += with_other_okurigana(sentence)
    for sentence in others:
        folds[fold_of(sentence)].append([sentence])
    return [list(map(stopped_or_not, items)) for items in folds]


def _save(folder: Path, design: Design, tables: LearnedTables, entries: Columns, sets: dict[str, Columns]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / DESIGN).write_text(json.dumps(design.to_settings()))
    tables.save(folder)
    files: dict[str, Any] = {name: with_text_ids(columns, tables.text_vocabulary) for name, columns in sets.items()}
    for name, arrays in (files | {ENTRIES: with_entry_ids(entries, tables.entry_vocabulary)}).items():
        np.savez(folder / name, **arrays)
