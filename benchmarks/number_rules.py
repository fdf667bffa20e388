"""Apply the number rules to a corpus's own words, and count how often they give the annotated reading."""

import argparse
from pathlib import Path

from yomiwake.annotation import Sentence
from yomiwake.corpus.tables import read_sentences
from yomiwake.morpheme import Morpheme
from yomiwake.readings.numbers import read_numbers

_TAGS = ("数詞", "名詞性名詞助数辞")


def agreements(sentence: Sentence) -> list[bool]:
    """One verdict for each numeral, counter and other word that the rules change. Digits go in unread."""
    words = sentence.narrowed().words
    given = [
        Morpheme(word.surface, word.readings[0], word.lemma, None, word.pos, word.subpos, None, None, 0, 0)
        for word in words
    ]
    given = [word._replace(reading=word.surface) if word.surface.isdecimal() else word for word in given]
    return [
        after.reading in word.readings
        for word, before, after in zip(words, given, read_numbers(given), strict=True)
        if word.subpos in _TAGS or after != before
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path, help="converted corpora, such as out/corpus/kwdlc.parquet")
    sentences = read_sentences(*parser.parse_args().tables)
    for split in ("train", "dev"):
        verdicts = [verdict for sentence in sentences if sentence.split == split for verdict in agreements(sentence)]
        if verdicts:
            print(f"{split}: {sum(verdicts) / len(verdicts):.1%} of {len(verdicts):,} words")


if __name__ == "__main__":
    main()
