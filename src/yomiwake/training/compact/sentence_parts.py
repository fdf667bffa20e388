"""Parts of annotated sentences, as further sentences: users' text is not always as whole as a corpus's."""

from random import Random

from yomiwake.annotation import Sentence
from yomiwake.engines.compact.hashing import hash_text
from yomiwake.lexicon.okurigana import okurigana_table, other_spellings
from yomiwake.training.compact.styles.copies import styled_copies

Item = list[Sentence]
"""A sentence, then its respelled copies."""

_UNSTOPPED_RATE = 0.12
_OTHER_OKURIGANA_RATE = 0.08
_WORDS_EACH_SIDE = 5
_KEPT_COPIES = 2
_FEWEST_WORDS_TO_STYLE = 4


def cut_or_keep(item: Item) -> list[Item]:
    """Make each parenthesis a sentence of its own, for half the sentences: users' text comes both ways."""
    words = item[0].words
    if hash_text(item[0].id) % 2:
        return [item]
    parts: list[list[int]] = [[]]
    depth = 0
    for index, word in enumerate(words):
        depth -= word.surface == ")"
        if depth < 0:
            return [item]
        if depth or word.surface not in ("(", ")"):
            parts[-1 if depth else 0].append(index)
        elif word.surface == "(":
            parts.append([])
        depth += word.surface == "("
    cut = [[each._replace(words=tuple(each.words[index] for index in part)) for each in item] for part in parts if part]
    return [part if any(each.words != part[0].words for each in part) else part[:1] for part in cut]


def with_styles(item: Item) -> Item:
    """Copies in other styles take the place of the later copies with a word in kana, so an epoch is no longer."""
    sentence = item[0]
    if len(sentence.words) < _FEWEST_WORDS_TO_STYLE or not all(word.pos for word in sentence.words):
        return item
    return [*item[: 1 + _KEPT_COPIES], *styled_copies(sentence, Random(f"styles {sentence.text}"))]


def stopped_or_not(item: Item) -> Item:
    """Drop the full stop of some sentences, as a chat or a heading does.

    In the corpora a text without one is nearly always a gloss in kana, and the だ that ends 雨だ would be a noun.
    """
    words = item[0].words
    if len(words) < 2 or words[-1].surface != "。" or Random(item[0].text).random() >= _UNSTOPPED_RATE:
        return item
    return [sentence._replace(words=sentence.words[:-1]) for sentence in item]


def with_other_okurigana(sentence: Sentence) -> list[Item]:
    """For some sentences, the words around a verb or an adjective that is spelled as in older prose."""
    random, words = Random(f"okurigana {sentence.corpus} {sentence.id}"), sentence.words
    options = [
        (index, spelling)
        for index, word in enumerate(words)
        if word.conj_type and word.readings
        for spelling in other_spellings(word.surface, word.readings[0])
        if any(entry.lemma == word.lemma for entry in okurigana_table().lookup(spelling))
    ]
    if not options or random.random() >= _OTHER_OKURIGANA_RATE:
        return []
    index, spelling = random.choice(options)
    before, after = words[max(index - _WORDS_EACH_SIDE, 0) : index], words[index + 1 : index + 1 + _WORDS_EACH_SIDE]
    return [[sentence._replace(words=(*before, words[index]._replace(surface=spelling, respelled=True), *after))]]
