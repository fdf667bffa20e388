"""A word alone gets the analysis that it has in a sentence.

Models learn from sentences, which end in a predicate, so they take a lone 問い合わせ for a verb. A search query or a
heading is far more often a noun, and is analysed again in a frame where a noun belongs.
"""

import re
from collections.abc import Callable, Sequence
from itertools import chain, groupby

from yomiwake.morpheme import Morpheme
from yomiwake.text.patterns import A_LETTER
from yomiwake.text.pieces import Piece, divide
from yomiwake.text.restore import shifted

_BEFORE, _AFTER = "この", "について話した。"
_QUERY = re.compile(f"(?=.*{A_LETTER})(?:{A_LETTER}|[0-9A-Za-z・ ])+")
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_LEANS_BACK = "ゝゞヽヾ々〱〲〳〴ーぁぃぅぇぉっ"
"""These would repeat or lengthen the end of the frame."""
_LONG_MARK = re.compile("[〱〲〳〴]")
_LONGEST_QUERY = 40
_SURE = 0.9
_NOUN_LIKE_FORMS = ("語幹", "未然形", "基本連用形", "タ接連用形", "命令形", "省略意志形", "文語基本形")
_CLAUSE_ENDS = ("助詞", "判定詞", "助動詞", "感動詞", "副詞", "接続詞", "指示詞", "連体詞")


def reread_queries(
    sentences: Sequence[Piece], decoded: list[list[Morpheme]], decode: Callable[[Sequence[Piece]], list[list[Morpheme]]]
) -> list[list[Morpheme]]:
    """The terms of a query are what its spaces part."""
    terms = {
        place: [list(term) for _, term in groupby(decoded[place], key=lambda word: word.surface == " ")]
        for place, sentence in enumerate(sentences)
        if len(sentence.text) <= _LONGEST_QUERY and _QUERY.fullmatch(sentence.text)
    }
    doubtful = [(place, term) for place, each in terms.items() for term in each if _may_be_misread(term)]
    if not doubtful:
        return decoded
    framed = [_framed(sentences[place], term[0].start, term[-1].end) for place, term in doubtful]
    for (_, term), words in zip(doubtful, decode(framed), strict=True):
        inside = [word for word in words if len(_BEFORE) <= word.start < words[-1].end - len(_AFTER)]
        if _is_better(inside, term):
            term[:] = shifted(inside, term[0].start - len(_BEFORE))
    return [list(chain(*terms[place])) if place in terms else words for place, words in enumerate(decoded)]


def _may_be_misread(term: list[Morpheme]) -> bool:
    """A clause, such as 走った or 猫が好き, is left alone, and so is a noun that the model is sure of."""
    last = term[-1]
    if last.surface.isascii() or all(word.pos == "名詞" and word.known and word.confidence >= _SURE for word in term):
        return False
    if _HIRAGANA.fullmatch("".join(word.surface for word in term)) and (
        len(term) > 1 or not last.known or not last.conj_form
    ):
        return False  # Such kana, often a reading in brackets, would run into those of the frame.
    if term[0].surface[0] in _LEANS_BACK or any(_LONG_MARK.search(word.surface) for word in term):
        return False
    if any(word.subpos in ("格助詞", "副助詞") and word.confidence >= _SURE for word in term):
        return False
    if not last.known:
        return True
    return last.conj_form in _NOUN_LIKE_FORMS if last.conj_form else last.pos not in _CLAUSE_ENDS


def _framed(sentence: Piece, start: int, end: int) -> Piece:
    term = divide(sentence, (start, end))[1]
    cuts = (0, *term.cuts, len(term.text))
    return Piece(
        _BEFORE + term.text + _AFTER, *(tuple(len(_BEFORE) + at for at in offsets) for offsets in (cuts, term.joins))
    )


def _is_better(framed: list[Morpheme], alone: list[Morpheme]) -> bool:
    """The frame makes a noun of anything. An order such as 頑張れ stays one, unless that noun is listed."""
    return framed[-1].known or not alone[-1].known or alone[-1].conj_form != "命令形"
