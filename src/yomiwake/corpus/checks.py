"""What a corpus must satisfy, as Great Expectations suites over its sentences, words, documents and splits."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import great_expectations.expectations as gxe
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from yomiwake.corpus.settings import SPLITS, CorpusSettings, Half, ValidationSettings
from yomiwake.lexicon.grammar import CONJUGATIONS, PARTS_OF_SPEECH
from yomiwake.text.kana import KANJI

_CONTENT_WORDS = ("名詞 普通名詞", "名詞 サ変名詞", "動詞 *", "形容詞 *", "副詞 *")
_CLASSICAL = "文語|古語|助動詞たり|助動詞しむ"
"""JUMAN lacks most classical conjugations, so the corpora name them freely."""
_JAPANESE = f"[{KANJI}ぁ-ゖァ-ヺ]"


class Suite(NamedTuple):
    """Rows, and what is expected of them. The column ``place`` says where a row came from."""

    name: str
    rows: pd.DataFrame
    expectations: list[Any]


def sentence_suite(name: str, table: pa.Table) -> Suite:
    words = table["words"].combine_chunks()
    surfaces = pc.binary_join(pa.ListArray.from_arrays(words.offsets, words.values.field("surface")), "")
    rows = pd.DataFrame({"place": _places(table), "text": table["text"].to_pandas(), "surfaces": surfaces.to_pandas()})
    equal = gxe.ExpectColumnPairValuesToBeEqual(column_A="text", column_B="surfaces", notes="surfaces rebuild the text")
    return Suite(f"{name} sentences", rows, [equal])


def word_suite(name: str, table: pa.Table, limits: ValidationSettings) -> Suite:
    words = table["words"].combine_chunks()
    rows = _word_rows(words.flatten())
    rows["place"] = pd.Categorical(_places(table)).take(words.value_parent_indices().to_numpy())
    return Suite(f"{name} words", rows, list(_word_expectations(limits)))


def split_suites(name: str, table: pa.Table, corpus: CorpusSettings, max_documents: int | None) -> Iterator[Suite]:
    """The checks on how a corpus is split."""
    sentences = table.select(["split", "document"]).to_pandas()
    sentences["place"] = _places(table) + " in " + sentences["split"]
    documents = sentences.drop_duplicates(["split", "document"]).reset_index(drop=True)
    unique = gxe.ExpectColumnValuesToBeUnique(column="document", notes="no document is in two splits")
    yield Suite(f"{name} documents", documents, [unique])
    sizes: dict[str, Any] = {"place": f"{corpus.path}"}
    expectations = []
    for split in SPLITS:
        members = sentences[sentences["split"] == split]
        sizes |= {f"{split} documents": members["document"].nunique(), f"{split} sentences": len(members)}
        expected = corpus.sizes[split].model_dump() if split in corpus.sizes else {}
        if expected and max_documents and max_documents < expected["documents"]:
            expected = {"documents": max_documents}
        if not (expected or corpus.splits or split == "train"):
            continue  # The hash may hold out nothing of a small corpus.
        expectations += [_size(split, unit, count) for unit, count in (expected or {"sentences": None}).items()]
    yield Suite(f"{name} sizes", pd.DataFrame([sizes]), expectations)


def pronounced_suites(name: str, halves: Mapping[Half, pa.Table], sizes: Mapping[Half, int]) -> Iterator[Suite]:
    """The checks on a corpus of sentences with their pronunciation."""
    rows = pa.concat_tables(halves.values()).to_pandas()
    rows["place"] = f"{name}: sentence " + rows["id"]
    expectations = [
        gxe.ExpectColumnValuesToBeUnique(column="id", notes="no id occurs twice"),
        gxe.ExpectColumnValuesToMatchRegex(column="text", regex=_JAPANESE, notes="each text is Japanese"),
        gxe.ExpectColumnValuesToMatchRegex(
            column="pronunciation", regex="^[ぁ-ゖァ-ヺー、 ]+$", notes="each pronunciation is in kana"
        ),
    ]
    yield Suite(f"{name} pronunciations", rows, expectations)
    found = {"place": name} | {f"{half} sentences": len(table) for half, table in halves.items()}
    yield Suite(f"{name} halves", pd.DataFrame([found]), [_size(half, "sentences", sizes.get(half)) for half in halves])


def _size(split: str, unit: str, count: int | None) -> Any:
    note = f"{split} has the expected size, {count or 'one or more'} {unit}"
    return gxe.ExpectColumnValuesToBeBetween(
        column=f"{split} {unit}", min_value=count or 1, max_value=count, notes=note
    )


def _places(table: pa.Table) -> pd.Series:
    return table["origin"].to_pandas().fillna("?") + ": sentence " + table["id"].to_pandas()


def _word_rows(words: pa.StructArray) -> pd.DataFrame:
    """A check skips nulls, so a column is null for the words that its check is not about."""
    field = {
        name: words.field(name).to_pandas() for name in ("surface", "lemma", "pos", "subpos", "conj_type", "conj_form")
    }
    rows = pd.DataFrame({"surface": field["surface"].fillna(""), "lemma": field["lemma"].fillna("")})
    rows["reading"] = pc.binary_join(words.field("readings"), "/").to_pandas().fillna("")
    rows["part of speech"] = field["pos"].fillna("") + " " + field["subpos"].fillna("*")
    conjugation = field["conj_type"].fillna("*") + " " + field["conj_form"].fillna("*")
    rows["conjugation"] = conjugation.mask(conjugation.str.contains(_CLASSICAL))
    japanese = rows["surface"].str.contains(_JAPANESE)
    rows["reading of a Japanese word"] = rows["reading"].where(japanese)
    found = pc.binary_join(words.field("canonicals"), " ").to_pandas()
    found = found.where(found.str.len() > 0, "none for " + rows["surface"])
    rows["canonical form of a content word"] = found.where(japanese & rows["part of speech"].isin(_CONTENT_WORDS))
    return rows


def _word_expectations(limits: ValidationSettings) -> Iterator[Any]:
    for column in ("surface", "reading", "lemma"):
        yield gxe.ExpectColumnValuesToNotBeInSet(column=column, value_set=[""], notes=f"no {column} is empty")
    for column, tags in (("part of speech", PARTS_OF_SPEECH), ("conjugation", {"*": (), **CONJUGATIONS})):
        known = [f"{tag} {subtag}" for tag, subtags in tags.items() for subtag in subtags or ("*",)]
        yield gxe.ExpectColumnValuesToBeInSet(column=column, value_set=known, notes=f"each {column} is a known one")
    yield gxe.ExpectColumnValuesToMatchRegex(
        column="reading of a Japanese word",
        regex="^[ぁ-ゖゝゞァ-ヺー・/]+$",
        mostly=limits.min_kana_readings,
        notes=f"at least {limits.min_kana_readings:.0%} of readings are in kana",
    )
    yield gxe.ExpectColumnValuesToNotMatchRegex(
        column="canonical form of a content word",
        regex="^none for ",
        mostly=limits.min_canonical_forms,
        notes=f"at least {limits.min_canonical_forms:.0%} of content words have a canonical form",
    )
