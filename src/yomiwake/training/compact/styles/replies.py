"""Greetings and short replies, which dialogue is full of and the corpora nearly lack: こんばんは。 そうでしょう。"""

from collections.abc import Iterator
from random import Random

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import Table, jumandic_table
from yomiwake.training.compact.styles.casual import STOPS, as_written
from yomiwake.training.compact.styles.old import old

_DEMONSTRATIVES = ("そう", "こう", "どう")
_COPULAS = ("だ", "です", "でしょう", "だろう", "だった", "でした")
_SHORTEST_GREETING = 4
_ADDRESSED = ("先生", "皆さん", "お母さん", "社長", "友達")


def replies(count: int) -> list[Sentence]:
    """One in five is a demonstrative with the copula, in today's or old kana. The others are interjections."""
    random = Random(0)
    greetings = [list(_interjections(table)) for table in (jumandic_table(), sudachi_table())] if count else []
    made = []
    for number in range(count):
        if number % 5:
            opening = [_listed(random.choice(_ADDRESSED), "名詞"), as_written("、", "特殊", "読点")]
            words = [*random.choice(([], [], opening)), random.choice(random.choice(greetings))]
        else:
            words = [_listed(random.choice(_DEMONSTRATIVES), "指示詞"), _listed(random.choice(_COPULAS), "判定詞")]
            words = random.choice((words, old(words, random)))
        stop = random.choice(["", *STOPS])
        words += [as_written(stop, "特殊", STOPS[stop])] if stop else []
        made.append(Sentence("replies", "train", str(number), str(number), tuple(words)))
    return made


def _interjections(table: Table) -> Iterator[Word]:
    """Shorter ones would teach that any two or three kana may be one."""
    is_interjection = table.columns().tags.map(lambda tags: tags.startswith("感動詞"), bool)
    entries = map(table.__getitem__, np.flatnonzero(is_interjection).tolist())
    return (_word(entry) for entry in entries if len(entry.surface) >= _SHORTEST_GREETING)


def _listed(surface: str, pos: str) -> Word:
    entries = [entry for entry in jumandic_table().lookup(surface) if entry.pos == pos]
    return _word(entries[0]) if entries else as_written(surface, pos, None)


def _word(entry: Entry) -> Word:
    return Word(entry.surface, (entry.reading,), entry.lemma, (), *entry.tags)
