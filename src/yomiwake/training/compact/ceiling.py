"""How often the right reading is among the candidates at all. No weights can do better than that."""

import re
from collections.abc import Sequence

from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.runtime.batching import batches
from yomiwake.text.kana import to_narrow
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.reading_paths import LONGEST_TEXT, ReadingPaths

_READ_BY_RULE = re.compile("[0-9A-Za-z〇一二三四五六七八九十百千万億兆]")
_BATCH_CHARACTERS = 10_000


def without_numerals(sentences: Sequence[Pronounced]) -> list[Pronounced]:
    """In the models' spelling. Numerals and letters are read by rule after decoding, so no path need give theirs."""
    narrowed = (sentence._replace(text=to_narrow(sentence.text)) for sentence in sentences)
    return [each for each in narrowed if len(each.text) <= LONGEST_TEXT and not _READ_BY_RULE.search(each.text)]


def ceiling(sentences: Sequence[Pronounced], lexicon: Lexicon) -> float:
    """Of sentences ``without_numerals``, the percentage that some path reads exactly."""
    paths, readable = ReadingPaths(lexicon), 0
    for some in batches(sentences, lambda sentence: len(sentence.text), _BATCH_CHARACTERS):
        lattice = Lattice(Batch([Piece(sentence.text) for sentence in some]), lexicon)
        readable += sum(map(bool, paths.find([sentence.pronunciation for sentence in some], lattice)))
    return round(100 * readable / len(sentences), 2)
