"""Measure carried readings and the proof list on Aozora Bunko's works, against their own ruby.

The works are Miyazawa Kenji's, in cards/000081 of github.com/aozorahack/aozorabunko_text at 0984f7d. They are halved
by title: the rules were chosen on `dev`, and `test` only reports.
"""

import argparse
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from yomiwake import Analysis, Analyzer
from yomiwake.documents import Document, Passage, Ruby, open_document
from yomiwake.furigana import Corrections, analyses_of
from yomiwake.furigana.carrying import Carrier
from yomiwake.furigana.headwords import stem
from yomiwake.furigana.imposing import impose, is_read_so, words_under
from yomiwake.furigana.proof import ALTERNATIVES, Entry, proof_list
from yomiwake.text.fit import fits
from yomiwake.text.kana import has_kanji, is_kana

LEAST_REPEATS = 20
"""A work counts if it reads this many words again."""
ROWS = 50


class Remembering:
    """An analyser that analyses a text once, since each measure reads a work several times."""

    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer, self._analyses = analyzer, dict[str, Analysis]()

    def analyze_many(self, texts: list[str], *, alternatives: int = 0) -> Iterator[Analysis]:
        new = [text for text in texts if text not in self._analyses]
        self._analyses.update(zip(new, self._analyzer.analyze_many(new, alternatives=alternatives), strict=True))
        return (self._analyses[text] for text in texts)


def hide_rubies(work: Document, *, keep_first: bool) -> list[list[Ruby]]:
    """Take the ruby off the kanji of each passage, and return it."""
    seen, hidden = set[str](), []
    for passage in work.passages:
        given, passage.given = passage.given, []
        hidden.append([])
        for ruby in given:
            base = passage.text[ruby.start : ruby.end]
            is_hidden = has_kanji(base) and is_kana(ruby.reading) and (base in seen or not keep_first)
            (hidden[-1] if is_hidden else passage.given).append(ruby)
            seen.add(base)
    return hidden


def verdicts(analyses: Iterable[Analysis], hidden: list[list[Ruby]], *, exactly: bool) -> list[bool]:
    pairs = zip(analyses, hidden, strict=True)
    return [is_read_so(words_under(each, ruby), ruby, exactly=exactly) for each, rubies in pairs for ruby in rubies]


def works(folder: Path, half: str) -> Iterator[Document]:
    """A folder without a number at its end holds an earlier copy of a work."""
    for path in sorted(folder.rglob("*_ruby_*.txt")):
        work = open_document(path, kind="aozora", encoding="cp932")
        title = re.sub("《.*?》|｜", "", work.source(work.passages[0]).splitlines()[0].strip())
        if ("dev", "test")[zlib.crc32(title.encode()) % 2] == half:
            yield work


def measure_carrying(analyzer: Remembering, folder: Path, half: str) -> None:
    """Each word keeps only its first ruby. The later ones are the answers."""
    counts, rights = Counter[str](), Counter[tuple[str, bool]]()
    for work in works(folder, half):
        work.passages = [passage for passage in work.passages if passage.given]  # The others have no answers.
        hidden = hide_rubies(work, keep_first=True)
        if sum(map(len, hidden)) < LEAST_REPEATS:
            continue
        counts.update(works=1, rubies=sum(map(len, hidden)))
        alone = list(analyzer.analyze_many([passage.text for passage in work.passages]))
        for name, analyses in ("model alone", alone), ("carried", list(analyses_of(analyzer, work))):
            for exactly in True, False:
                rights[name, exactly] += sum(verdicts(analyses, hidden, exactly=exactly))
    print(f"{counts['works']} works, {counts['rubies']:,} later rubies. Right as written, and in any kana:")
    for name in "model alone", "carried":
        print(f"{name:12}", *(f"{100 * rights[name, exactly] / counts['rubies']:5.1f}%" for exactly in (True, False)))


def measure_proof(analyzer: Remembering, path: Path) -> None:
    """All ruby is hidden. An editor gives each of the first rows the reading that the author gave it most often.

    Most authors read a word only where it first stands, so the places to which that is carried are counted too.
    """
    work = open_document(path, kind="aozora", encoding="cp932")
    marked = hide_rubies(work, keep_first=False)
    analyses = list(analyses_of(analyzer, work, alternatives=ALTERNATIVES))
    carrier = Carrier(zip(analyses, marked, strict=True))
    carried = [
        [ruby for ruby in carrier.rubies(analysis) if not any(overlap(ruby, other) for other in rubies)]
        for analysis, rubies in zip(analyses, marked, strict=True)
    ]
    answers = {
        passage: (analysis, rubies) for passage, analysis, rubies in zip(work.passages, analyses, marked, strict=True)
    }
    entries = proof_list(zip(work.passages, analyses, strict=True))
    readings = {entry.word: reading for entry in entries[:ROWS] if (reading := authors_reading(entry, answers))}
    corrected = list(analyses_of(analyzer, work, Corrections(readings)))
    print(f"{path.name}: {len(entries):,} rows, and {len(readings)} corrections in the first {ROWS}")
    for name, hidden in ("with ruby", marked), ("carried to", carried):
        before, after = (verdicts(each, hidden, exactly=False) for each in (analyses, corrected))
        changes = Counter(zip(before, after, strict=True))
        print(
            f"  {len(before):5,} places {name}: {before.count(False)} misread, "
            f"{changes[False, True]} mended, {changes[True, False]} spoiled"
        )


def overlap(one: Ruby, other: Ruby) -> bool:
    return one.start < other.end and other.start < one.end


def authors_reading(entry: Entry, answers: dict[Passage, tuple[Analysis, list[Ruby]]]) -> str | None:
    """The commonest, if it would mend more places than it spoils."""
    base = stem(entry.word)
    readings, right = Counter[str](), 0
    for place in entry.places:
        analysis, rubies = answers[place.passage]
        span = Ruby(place.start, place.end, "")
        if within := [ruby for ruby in rubies if overlap(ruby, span)]:
            words = words_under(impose(analysis, within, spoken=True), span)
            surface, said = ("".join(each) for each in zip(*((w.surface, w.reading) for w in words), strict=True))
            reading = said.removesuffix(surface[len(base) :]) + entry.word[len(base) :]
            right += reading == place.reading
            if stem(surface) == base and is_kana(reading) and fits(entry.word, reading):
                readings[reading] += 1
    return next((reading for reading, count in readings.most_common(1) if count > right), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("carrying", "proof"))
    parser.add_argument("paths", type=Path, nargs="+", help="for carrying, the folder of works; for proof, works")
    parser.add_argument("--half", choices=("dev", "test"), default="test")
    parser.add_argument("--model")
    args = parser.parse_args()
    analyzer = Remembering(Analyzer(args.model))
    for path in args.paths:
        if args.measure == "carrying":
            measure_carrying(analyzer, path, args.half)
        else:
            measure_proof(analyzer, path)


if __name__ == "__main__":
    main()
