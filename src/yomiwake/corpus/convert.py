"""Turns a corpus's raw files into its two tables."""

from collections import Counter
from pathlib import Path

from yomiwake.corpus.knp import Block, files_in, read_blocks
from yomiwake.corpus.parentheses import put_back, with_pieces
from yomiwake.corpus.settings import CorpusSettings
from yomiwake.corpus.splits import capped, split_by_hash, split_by_lists
from yomiwake.corpus.tables import write_sentences
from yomiwake.errors import InputError
from yomiwake.lexicon.canonical import Dictionary


def convert(
    name: str, settings: CorpusSettings, dictionary: Dictionary, folder: Path, *, max_documents: int | None = None
) -> Counter[str]:
    """Write ``<name>.parquet`` as annotated and ``<name>.whole.parquet`` with the parentheses put back.

    Returns the number of sentences in each split, and of those that were left out.
    """
    groups = [group for path in files_in(settings.path, settings.files) for group in with_pieces(read_blocks(path))]
    if not groups:
        raise InputError(f"corpus {name}: {settings.path} holds no sentences")
    if settings.splits:
        splits = split_by_lists(groups, settings.path / settings.splits)
    else:
        splits = split_by_hash(groups, settings.split_by)
    annotated: list[Block] = []
    whole: list[Block] = []
    seen: Counter[str] = Counter()
    for split, documents in splits.items():
        for document, members in capped(documents, max_documents).items():
            for group in members:
                labelled = [_labelled(block, dictionary, name, split, document) for block in group]
                labelled = [_with_own_id(block, seen) for block in labelled]
                annotated += labelled
                whole += put_back(labelled)
    for path, blocks in ((folder / f"{name}.parquet", annotated), (folder / f"{name}.whole.parquet", whole)):
        write_sentences(path, [block.sentence for block in blocks], origins=[block.origin for block in blocks])
    counts = Counter(block.sentence.split for block in annotated)
    return counts + Counter({"left out": sum(map(len, groups)) - len(annotated)})


def _labelled(block: Block, dictionary: Dictionary, corpus: str, split: str, document: str) -> Block:
    sentence = dictionary.with_canonicals(block.sentence)
    return block._replace(sentence=sentence._replace(corpus=corpus, split=split, document=document))


def _with_own_id(block: Block, seen: Counter[str]) -> Block:
    """Files may each count their sentences from 1, but pseudo-data finds its original by id."""
    id_ = block.sentence.id
    seen[id_] += 1
    return block if seen[id_] == 1 else block._replace(sentence=block.sentence._replace(id=f"{id_}#{seen[id_]}"))
