"""Impose the user's words on the analysis of any engine.

A sentence is first decoded as it is. Where a chosen match is not already one of its words, the sentence is decoded
again with a common word of the same class standing in for the match, so that the words around it come out as they
would beside a word that the model knows.
"""

from collections.abc import Sequence

from yomiwake.lexicon.conjugation import ENDINGS, lemma_of
from yomiwake.lexicon.entry import Tags
from yomiwake.lexicon.user.accent import without_accent
from yomiwake.lexicon.user.choice import choose
from yomiwake.lexicon.user.dictionary import Match, UserDictionary
from yomiwake.lexicon.user.irregular import reading_of
from yomiwake.morpheme import Morpheme
from yomiwake.text.pieces import Piece, divide
from yomiwake.text.restore import USER_MARK, moved

_STEMS = {
    "母音動詞": "食べ",
    "子音動詞カ行": "書",
    "子音動詞ガ行": "泳",
    "子音動詞サ行": "探",
    "子音動詞タ行": "待",
    "子音動詞バ行": "遊",
    "子音動詞マ行": "読",
    "子音動詞ラ行": "作",
    "子音動詞ワ行": "使",
    "カ変動詞来": "",
    "サ変動詞": "愛",
    "イ形容詞アウオ段": "高",
    "イ形容詞イ段": "美し",
    "ナ形容詞": "静か",
}
_WORDS = {"人名": "田中", "地名": "東京", "サ変名詞": "勉強", "名詞": "道具", "副詞": "とても", "感動詞": "ありがとう"}
_LONGEST_STAND_IN = 8


class Overlay:
    """The user's words in some sentences, given the words that the model ``found`` in each."""

    def __init__(self, dictionary: UserDictionary, sentences: Sequence[Piece], found: list[list[Morpheme]]) -> None:
        self._results = list(found)
        self._waiting: dict[int, list[Morpheme]] = {}
        """The user's words in each sentence that must be decoded again, by its index."""
        self.to_decode_again: list[Piece] = []
        for index, (sentence, words) in enumerate(zip(sentences, found, strict=True)):
            if not (matches := choose(dictionary, sentence, words)):
                continue
            at = {(word.start, word.end): word for word in words}
            own = [_morpheme(match, sentence.text, at.get((match.start, match.end))) for match in matches]
            if all((same := at.get((word.start, word.end))) and _tags(same) == _tags(word) for word in own):
                by_start = {word.start: word for word in own}
                self._results[index] = [by_start.get(word.start, word) for word in words]
            else:
                self._waiting[index] = own
                self.to_decode_again.append(_with_stand_ins(sentence, own))

    def apply(self, decoded_again: list[list[Morpheme]]) -> list[list[Morpheme]]:
        """The words of every sentence, with the user's among them."""
        for (index, own), words in zip(self._waiting.items(), decoded_again, strict=True):
            self._results[index] = _without_stand_ins(words, own)
        return self._results


def _tags(word: Morpheme) -> Tags:
    return word.pos, word.subpos, word.conj_type, word.conj_form


def _morpheme(match: Match, text: str, found: Morpheme | None) -> Morpheme:
    """The user's labels. Those that the row leaves out come from the model's word for the same span, if it fits."""
    word, surface = match.word, text[match.start : match.end]
    reading = reading_of(word, match.form)
    tags = word.pos, word.subpos, word.conj_type, match.form or word.conj_form
    if word.pos is None:
        fits = found is not None and (found.pos == "名詞" or (found.known and found.reading == reading))
        tags = _tags(found) if found and fits else ("名詞", "普通名詞", None, None)
    same = found if found and found.known and found.reading == reading and _tags(found) == tags else None
    if same is not None and word.lemma is None:
        lemma, canonical = same.lemma, word.canonical or same.canonical
    else:
        lemma = word.lemma or lemma_of(word.surface, word.conj_type, word.conj_form) or word.surface
        canonical = word.canonical
    if canonical is None or "/" not in canonical:
        plain_reading = lemma_of(word.reading, word.conj_type, word.conj_form) or word.reading
        canonical = f"{canonical or lemma}/{plain_reading}"
    inherits = same is not None and same.canonical == canonical and not without_accent(word.semantics)
    semantics = f"{same.semantics} {word.semantics}".strip() if same and inherits else word.semantics
    pos, subpos, conj_type, conj_form = tags
    return Morpheme(
        *(surface, reading, lemma, canonical, pos or "名詞", subpos, conj_type, conj_form, match.start, match.end),
        semantics=f"{USER_MARK} {semantics}".rstrip(),
    )


def _stand_in(word: Morpheme) -> str:
    if word.conj_type in _STEMS and word.pos != "接尾辞":
        return _STEMS[word.conj_type] + (ENDINGS[word.conj_type].get(word.conj_form or "") or "")
    return _WORDS.get(word.subpos or "") or _WORDS.get(word.pos) or word.surface[-_LONGEST_STAND_IN:]


def _with_stand_ins(sentence: Piece, own: list[Morpheme]) -> Piece:
    parts = divide(sentence, [edge for word in own for edge in (word.start, word.end)])
    for place, word in enumerate(own):
        stand_in = _stand_in(word)
        parts[2 * place + 1] = Piece(stand_in, joins=tuple(range(1, len(stand_in))))
    cuts, joins, length = list[int](), list[int](), 0
    for part in parts:
        if part.text:
            cuts += [length + cut for cut in (0, *part.cuts)]
            joins += [length + join for join in part.joins]
            length += len(part.text)
    return Piece("".join(part.text for part in parts), tuple(cuts[1:]), tuple(joins))


def _without_stand_ins(words: list[Morpheme], own: list[Morpheme]) -> list[Morpheme]:
    by_start = {word.start: word for word in own}
    restored, at = [], 0
    for word in words:
        restored.append(by_start.get(at) or moved(word, word.surface, at, at + len(word.surface)))
        at = restored[-1].end
    return restored
