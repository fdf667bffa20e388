"""Words with several readings, set in unrelated sentences with their commonest one.

The marked sentences show a rare reading in the contexts that call for it. These show that any other context does not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import jumandic_table
from yomiwake.training.compact.agreed_readings import analysers_readings
from yomiwake.training.compact.dictionary_sentences import NOUN, READ_BY_RULE, Gap, Role, gaps_in

_MOST_COPIES = 24
_USUAL_LEAD = 3
"""A commonest reading should be seen so many times as often as the others."""
_AS_IF_SEEN = 3
"""A noun that JumanDIC lists only with other readings starts as far behind as if those had been seen so often."""


def common_reading_sentences(
    corpus: Sequence[Sentence], marked: Sequence[Sentence], listings: Mapping[str, list[Listing]], count: int
) -> list[Pronounced]:
    """A word is drawn more often, the further the labelled sentences fall short of showing which reading is usual."""
    random, gaps = Random(0), gaps_in(corpus)
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for word in (word for sentence in (*corpus, *marked) for word in sentence.words):
        seen[word.surface].update(word.readings[:1])
    draws = []
    for surface, its_listings in listings.items():
        if (reading := _commonest(its_listings)) and (role := _role(surface, reading, gaps)):
            usual = seen[surface][reading]
            others = seen[surface].total() - usual + _AS_IF_SEEN * _is_unlisted_noun(surface, reading)
            shortfall = _USUAL_LEAD * others - usual
            draws += [(surface, reading, role)] * min(shortfall + 1, _MOST_COPIES)
    random.shuffle(draws)
    sentences = (_set_in(random.choice(gaps[role]), surface, reading) for surface, reading, role in draws)
    return list(islice(filter(None, sentences), count))


def _commonest(listings: Sequence[Listing]) -> str | None:
    """``None`` where no reading is common, or two are alike, as かね and きん are for 金."""
    best, *others = sorted(listings, key=lambda listing: -listing.commonness)
    is_ahead = all(other.commonness < best.commonness for other in others)
    return best.reading if best.commonness >= Commonness.COMMON and is_ahead else None


def _role(surface: str, reading: str, gaps: Mapping[Role, list[Gap]]) -> Role | None:
    """What the word can stand in for. ``None`` also if the lexicon has no other reading to mistake for this one."""
    entries = jumandic_table().lookup(surface)
    if all(entry.reading == reading for entry in (*entries, *sudachi_table().lookup(surface))):
        return None
    roles: Iterator[Role] = (
        NOUN if entry.pos == "動詞" and entry.conj_form == "基本連用形" else (entry.pos, entry.subpos, entry.conj_form)
        for entry in entries
        if entry.reading == reading and entry.subpos not in ("人名", "地名")
    )
    return next((role for role in roles if role in gaps), None)


def _is_unlisted_noun(surface: str, reading: str) -> bool:
    nouns = {entry.reading for entry in jumandic_table().lookup(surface) if entry.subpos == "普通名詞"}
    return bool(nouns) and reading not in nouns


def _set_in(gap: Gap, surface: str, reading: str) -> Pronounced | None:
    """``None`` unless an analyser reads it so there: the context may call for another reading by chance."""
    sentence = gap.filled(surface, reading)
    if READ_BY_RULE.search(sentence.text):
        return None
    is_confirmed = any(sounds_like(opinion, sentence.pronunciation) for opinion in analysers_readings(sentence.text))
    return sentence if is_confirmed else None
