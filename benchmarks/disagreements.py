"""Rank the words that Sudachi and haqumei read alike, and yomiwake otherwise. It finds errors in text without labels.

Neither side is always right: read the examples, and mend the causes at the top rather than single words.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

from yomiwake import Analysis, Analyzer
from yomiwake.documents import KINDS, open_document
from yomiwake.engines.compact.analysers.aligned_reading import AlignedReading
from yomiwake.engines.compact.analysers.parses import Parses
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.scripts import DIGIT, NUMERAL, of_scripts
from yomiwake.errors import YomiwakeError
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.runtime.batching import batches
from yomiwake.support.arrays import Tally
from yomiwake.text.kana import has_kanji, to_narrow
from yomiwake.text.pieces import Piece

BATCH_CHARACTERS = 20_000
LONGEST_PASSAGE = 4000
"""Sudachi refuses much longer texts."""
CONTEXT = 7
"""Characters on each side of an example."""


def disagreements(analyses: Sequence[Analysis]) -> Iterator[tuple[tuple[str, str, str], str]]:
    """A word with our reading and theirs, and its context. Numbers and counters are read by rule, and left out."""
    batch = Batch([Piece(to_narrow(analysis.text)) for analysis in analyses])
    parses, numeric = Parses(batch), Tally(of_scripts(DIGIT, NUMERAL)[batch.scripts])
    sudachi, haqumei = AlignedReading(batch, parses.sudachi), AlignedReading(batch, parses.haqumei)
    for offset, analysis in zip(batch.offsets, analyses, strict=False):
        for word in (word for word in analysis if has_kanji(word.surface)):
            start, end = offset + word.start, offset + word.end
            if numeric.any(max(start - 1, offset), end) or sounds_like(
                theirs := sudachi.lend(start, end), word.reading
            ):
                continue
            if sudachi.can_lend(start, end) and haqumei.can_lend(start, end) and haqumei.lend(start, end) == theirs:
                context = analysis.text[max(word.start - CONTEXT, 0) : word.end + CONTEXT]
                yield (word.surface, word.reading, theirs), context


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="documents of any kind that `yomiwake furigana` reads, or -")
    parser.add_argument("--kind", choices=KINDS, help="their kind (default: by the suffix)")
    parser.add_argument("--encoding", help="their encoding, such as cp932")
    parser.add_argument("--model", help="a bundle's folder or registry URI (default: the shipped model)")
    parser.add_argument("--top", type=int, default=50, help="how many words to list (default: %(default)s)")
    args = parser.parse_args()
    contexts = defaultdict(list)
    try:
        documents = (open_document(path, kind=args.kind, encoding=args.encoding) for path in args.files)
        texts = [each.text[:LONGEST_PASSAGE] for document in documents for each in document.passages]
        for some in batches(Analyzer(args.model).analyze_many(texts), lambda each: len(each.text), BATCH_CHARACTERS):
            for word, context in disagreements(some):
                contexts[word].append(context)
    except (YomiwakeError, OSError) as error:
        sys.exit(str(error))
    print(f"{sum(map(len, contexts.values())):,} disagreements on {len(contexts):,} words in {len(texts):,} passages")
    print("Times", "Word", "yomiwake", "The others", "Examples", sep="\t")
    for word, found in sorted(contexts.items(), key=lambda item: -len(item[1]))[: args.top]:
        print(len(found), *word, " / ".join(found[:3]), sep="\t")


if __name__ == "__main__":
    main()
