"""The phrasebook's phrases, set in real sentences. The corpora have too few on which it alone is right."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Shape, unpack_listings
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.agreed_readings import analysers_readings
from yomiwake.training.compact.dictionary_sentences import NOUN, READ_BY_RULE, Gap, gaps_in

_SHARE_OF_EASY_ONES = 0.1
"""Of the phrases that both analysers read rightly, which teach little."""


def phrase_sentences(sentences: Sequence[Sentence], packed_phrasebook: bytes, count: int) -> list[Pronounced]:
    """Parts of ``sentences``, each with a noun replaced by a compound or idiom that has only one reading."""
    random, gaps = Random(0), gaps_in(sentences).get(NOUN)
    only: dict[str, Listing | None] = {}
    for listing in unpack_listings(packed_phrasebook):
        only[listing.surface] = None if listing.surface in only else listing
    phrases = [each for each in only.values() if each and _is_unmistakable(each)]
    random.shuffle(phrases)
    return list(islice(_fill(gaps, phrases, random), count)) if gaps else []


def _is_unmistakable(phrase: Listing) -> bool:
    """A rare word of two kanji is more often a chance meeting of two common ones."""
    return phrase.shape == Shape.LONG or (phrase.shape == Shape.TWO_KANJI and phrase.commonness >= Commonness.ORDINARY)


def _fill(gaps: Sequence[Gap], phrases: Sequence[Listing], random: Random) -> Iterator[Pronounced]:
    for phrase in phrases:
        before, after = random.choice(gaps)
        if not has_kanji(phrase.surface[-1]):  # It may be a verb, which nothing that follows a noun would suit.
            after = ()
        text = "".join([*(word.surface for word in before), phrase.surface, *(word.surface for word in after)])
        said = "".join([*(word.readings[0] for word in before), phrase.reading, *(word.readings[0] for word in after)])
        if READ_BY_RULE.search(text):
            continue
        is_easy = all(sounds_like(opinion, phrase.reading) for opinion in analysers_readings(phrase.surface))
        if not is_easy or random.random() < _SHARE_OF_EASY_ONES:
            yield Pronounced(text, text, said)
