"""Parts of annotated sentences, as further sentences: users' text is not always as whole as a corpus's."""

from random import Random

from yomiwake.annotation import Sentence
from yomiwake.engines.compact.hashing import hash_text
from yomiwake.lexicon.okurigana import okurigana_table, other_spellings

Item = list[Sentence]
"""A sentence, then its respelled copies."""

_FRAGMENT_RATE = 0.3
_UNSTOPPED_RATE = 0.12
_OTHER_OKURIGANA_RATE = 0.08
_WORDS_EACH_SIDE = 5
_CONJUGATED_WEIGHT = 4
_CONTENT = ("名詞", "動詞", "形容詞", "副詞", "感動詞", "接続詞", "連体詞")
_BOUND = ("接尾辞", "助動詞")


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


def fragments(sentence: Sentence) -> list[Item]:
    """For some sentences, one word with its suffixes, as in a search query.

    In the corpora a word that stands alone is nearly always a name or a gloss, and so would every lone verb be.
    """
    random, words = Random(f"{sentence.corpus} {sentence.id}"), sentence.words
    starts = [
        index
        for index, word in enumerate(words)
        if word.pos in _CONTENT and word.canonicals and (index == 0 or words[index - 1].pos in ("助詞", "特殊"))
    ]
    if not starts or random.random() >= _FRAGMENT_RATE:
        return []
    (start,) = random.choices(starts, [_CONJUGATED_WEIGHT if words[index].conj_type else 1 for index in starts])
    end = start + 1
    while end < len(words) and words[end].pos in _BOUND and (words[end - 1].conj_form or "")[-2:] != "テ形":
        end += 1
    return [[sentence._replace(words=words[start:end])]]
