"""The phrasebook's phrases and names, set in real sentences. The corpora have too few on which it alone is right."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from random import Random

from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Shape, unpack_listings
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.agreed_readings import analysers_readings
from yomiwake.training.compact.dictionary_sentences import NOUN, PERSON, READ_BY_RULE, Gap, gaps_in

_SHARE_OF_NAMES = 0.1
_SHARE_OF_EASY_ONES = 0.1
"""Of those that both analysers read rightly, which teach little."""
_WELL_KNOWN = 3
"""So many bearers make a name well known."""


def phrase_sentences(sentences: Sequence[Sentence], packed_phrasebook: bytes, count: int) -> list[Pronounced]:
    """Parts of ``sentences``, each with a noun replaced by a compound or an idiom, or a person by a well-known name."""
    random, gaps = Random(0), gaps_in(sentences)
    phrases, names = [], []
    for _, group in groupby(unpack_listings(packed_phrasebook), lambda listing: listing.surface):
        best, *others = sorted(group, key=lambda listing: -listing.bearers)
        if _is_well_known_name(best, others):
            names.append(best)
        elif not others and _is_unmistakable(best):
            phrases.append(best)
    made: list[Pronounced] = []
    for role, listings, share in ((NOUN, phrases, 1 - _SHARE_OF_NAMES), (PERSON, names, _SHARE_OF_NAMES)):
        random.shuffle(listings)
        made += islice(_fill(gaps[role], listings, random), round(count * share)) if gaps[role] else ()
    return made


def _is_well_known_name(listing: Listing, others: Sequence[Listing]) -> bool:
    """Whether no other reading is a name or a common word: 明智 is あけち, though JMdict has the rare noun めいち."""
    is_unrivalled = all(each.bearers <= 1 and each.commonness < Commonness.COMMON for each in others)
    return listing.bearers >= _WELL_KNOWN and len(listing.surface) > 1 and is_unrivalled


def _is_unmistakable(phrase: Listing) -> bool:
    """A rare word of two kanji is more often a chance meeting of two common ones."""
    return phrase.shape == Shape.LONG or (phrase.shape == Shape.TWO_KANJI and phrase.commonness >= Commonness.ORDINARY)


def _fill(gaps: Sequence[Gap], listings: Sequence[Listing], random: Random) -> Iterator[Pronounced]:
    for listing in listings:
        before, after = random.choice(gaps)
        if not has_kanji(listing.surface[-1]):  # It may be a verb, which nothing that follows a noun would suit.
            after = ()
        text = "".join([*(word.surface for word in before), listing.surface, *(word.surface for word in after)])
        said = "".join([*(word.readings[0] for word in before), listing.reading, *(word.readings[0] for word in after)])
        if READ_BY_RULE.search(text):
            continue
        is_easy = all(sounds_like(opinion, listing.reading) for opinion in analysers_readings(listing.surface))
        if not is_easy or random.random() < _SHARE_OF_EASY_ONES:
            yield Pronounced(text, text, said)
