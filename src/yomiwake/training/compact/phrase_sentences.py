"""The phrasebook's phrases and names, set in real sentences. The corpora have too few on which it alone is right."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.phrasebook.table import WELL_KNOWN, Commonness, Listing, Shape
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.text.kana import KANJI, has_kanji
from yomiwake.training.compact.agreed_readings import analysers_readings
from yomiwake.training.compact.dictionary_sentences import NOUN, PERSON, READ_BY_RULE, Gap, gaps_in

_SHARE_OF_NAMES = 0.1
_SHARE_OF_EASY_ONES = 0.1
"""Of the phrases that both analysers read rightly, which teach little."""
_SHARE_OF_EASY_UNLISTED = 0.25
"""With fewer, the model would learn to doubt the analysers on every compound that is not listed."""
_COMPOUND = re.compile(f"[{KANJI}ァ-ヺー]+[ぁ-ゖ]?[{KANJI}][ぁ-ゖ]?")


def phrase_sentences(
    sentences: Sequence[Sentence], listings: Mapping[str, list[Listing]], count: int
) -> list[Pronounced]:
    """Parts of ``sentences``, each with a noun replaced by a compound or an idiom, or a person by a well-known name."""
    random, gaps = Random(0), gaps_in(sentences)
    phrases, names = [], []
    for group in listings.values():
        best, *others = sorted(group, key=lambda listing: -listing.bearers)
        if any(other.commonness for other in others) and _is_well_known_name(best, others):
            names.append(best)
        elif not others and _is_unmistakable(best):
            phrases.append(best)
    made: list[Pronounced] = []
    for role, chosen, share in ((NOUN, phrases, 1 - _SHARE_OF_NAMES), (PERSON, names, _SHARE_OF_NAMES)):
        random.shuffle(chosen)
        made += islice(_fill(gaps[role], chosen, random, _SHARE_OF_EASY_ONES), round(count * share))
    return made


def unlisted_phrase_sentences(
    sentences: Sequence[Sentence], listings: Mapping[str, list[Listing]], count: int
) -> list[Pronounced]:
    """The same for uncommon compounds, which the model is to read without the phrasebook.

    They teach what holds of compounds that no dictionary has: 山 is さん in 山塊, and 畑 is ばたけ in 蓮根畑.
    """
    random = Random(1)
    lone = (group[0] for group in listings.values() if len(group) == 1)
    compounds = [each for each in lone if each.commonness == Commonness.ORDINARY and _COMPOUND.fullmatch(each.surface)]
    random.shuffle(compounds)
    return list(islice(_fill(gaps_in(sentences)[NOUN], compounds, random, _SHARE_OF_EASY_UNLISTED), count))


def _is_well_known_name(listing: Listing, others: Sequence[Listing]) -> bool:
    """Whether no other reading is a name or a common word: 明智 is あけち, though JMdict has the rare noun めいち."""
    is_unrivalled = all(each.bearers <= 1 and each.commonness < Commonness.COMMON for each in others)
    return listing.bearers >= WELL_KNOWN and len(listing.surface) > 1 and is_unrivalled


def _is_unmistakable(phrase: Listing) -> bool:
    """A rare word of two kanji is more often a chance meeting of two common ones."""
    return phrase.shape == Shape.LONG or (phrase.shape == Shape.TWO_KANJI and phrase.commonness >= Commonness.ORDINARY)


def _fill(
    gaps: Sequence[Gap], listings: Sequence[Listing], random: Random, share_of_easy: float
) -> Iterator[Pronounced]:
    for listing in listings if gaps else ():
        gap = random.choice(gaps)
        if not has_kanji(listing.surface[-1]):  # It may be a verb, which nothing that follows a noun would suit.
            gap = gap._replace(after=())
        if READ_BY_RULE.search((sentence := gap.filled(listing.surface, listing.reading)).text):
            continue
        is_easy = all(sounds_like(opinion, listing.reading) for opinion in analysers_readings(listing.surface))
        if listing.bearers >= WELL_KNOWN or not is_easy or random.random() < share_of_easy:
            yield sentence
