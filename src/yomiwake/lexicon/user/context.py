"""Whether an entry's part of speech suits the place where its characters occur.

An entry wins unless the model's words around it object. A model's confidences cannot settle this: they say how sure it
is of one text's analysis, and it is as sure of 水を東京した as of 水を放出した.
"""

import re
from collections.abc import Sequence

from yomiwake.lexicon.conjugation import STEM
from yomiwake.lexicon.user.dictionary import Match
from yomiwake.lexicon.user.names import suggests_name
from yomiwake.lexicon.user.place import (
    ADVERBIAL_NOUNS,
    CASE_PARTICLE,
    COPULA,
    COUNTER,
    NAMES,
    NUMERAL,
    PERSON,
    SHORT,
    Place,
    ends_name,
    goes_with,
    is_compound_part,
    listed_as,
    opens_phrase,
)
from yomiwake.lexicon.user.quantities import is_quantity, splits_number
from yomiwake.lexicon.user.word import UserWord
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import KANJI, has_kanji

HONORIFIC = re.compile("さん|さま|ちゃん|くん|様(?![々子])|君|氏|先生")

_VERBAL_NOUN = "サ変名詞"
_FUNCTION_WORDS = ("助詞", "助動詞", "判定詞", "接尾辞")
_LIGHT_VERBS = ("する", "できる", "出来る", "いたす", "致す")
_CHINESE_READING = "漢字読み:音"
_EDITED_NOUN = "カテゴリ:"
"""Only the nouns that JumanDIC's editors chose have a category."""
_SURE = 0.7
_JAPANESE = re.compile(f"[{KANJI}ぁ-ゖァ-ヺ]")
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_PARTICLES = re.compile("(?:[かなのねよわさぞぜやはもとにでへ]|から|まで|より|だけ|しか|こそ)+")
_LATIN_NEIGHBOUR = re.compile("[A-Za-z][ ']|[ '][A-Za-z]")


def suits_context(match: Match, text: str, word_at: Sequence[Morpheme]) -> bool:
    """``word_at`` gives the model's word at each offset of the text."""
    place = Place(match.word, text, match.start, match.end, word_at)
    entry, before, after = place.entry, place.before, place.after
    if splits_number(place) or _is_other_english_word(place):
        return False
    if entry.pos == "接尾辞":
        return entry.conj_type is not None or not opens_phrase(before)
    if entry.pos == "接頭辞":
        return after is not None and after.pos not in (*_FUNCTION_WORDS, "特殊")
    if entry.pos not in (None, "名詞") or place.surface == text or place.is_followed_by(HONORIFIC):
        return True
    if entry.subpos == PERSON and before is not None and before.subpos == PERSON and has_kanji(place.surface):
        return True
    if is_quantity(place) or _is_grammar(place):
        return False
    if not place.first.known or (place.first.start, place.first.end) != (place.start, place.end):
        return True
    if entry.pos is None and _may_respell(entry, place.first):
        return True
    return not (_is_affix(place) or _is_no_noun(place) or _is_common_noun(place) or _is_sure_noun(place))


def _is_other_english_word(place: Place) -> bool:
    """The entry IT matches it in Japanese, but not in let it be. A single letter must have its own case."""
    surface, text = place.surface, place.text
    if surface == place.entry.surface or len(surface) > SHORT or place.entry.inflects:
        return False
    beside = text[max(place.start - 2, 0) : place.start], text[place.end : place.end + 2]
    return len(surface) == 1 or any(map(_LATIN_NEIGHBOUR.fullmatch, beside))


def _is_grammar(place: Place) -> bool:
    """Whether a few hiragana are the particles or endings of the words before them, as かな is in 行こうかな."""
    surface, before = place.surface, place.before
    if before is None or before.pos == "特殊" or len(surface) > SHORT or not _HIRAGANA.fullmatch(surface):
        return False
    is_particles, first = _PARTICLES.fullmatch(surface) is not None, place.first
    if not is_particles and first.pos not in _FUNCTION_WORDS:
        return False
    is_noun = first.known and first.pos == "名詞" and first.surface == surface
    if is_noun and (before.pos == "助詞" or place.entry.subpos not in NAMES):
        return False
    if opens_phrase(before) or before.subpos in (PERSON, "時相名詞"):
        return not (place.is_followed_by(CASE_PARTICLE) or place.is_followed_by(COPULA))
    return not (is_particles and place.is_followed_by(CASE_PARTICLE) and place.text[place.end] not in "とも")


def _may_respell(entry: UserWord, word: Morpheme) -> bool:
    """Whether an entry without tags only says how to read the model's own word."""
    if entry.reading == word.reading or not _JAPANESE.search(entry.surface):
        return True
    listed = listed_as(entry)
    if word.subpos == COUNTER:
        return not listed
    if word.pos == "接尾辞" or _CHINESE_READING in word.semantics:
        return any(each.pos == "接尾辞" or _CHINESE_READING in each.semantics for each in listed)
    may_be_noun = word.pos == "接頭辞" or word.conj_form in ("基本連用形", "未然形")
    return any(each.pos == word.pos for each in listed) or (has_kanji(entry.surface) and not may_be_noun)


def _is_affix(place: Place) -> bool:
    """都 in 東京都, 人 in 日本人 and 大 in 大問題."""
    word, before, after = place.first, place.before, place.after
    if word.pos == "接頭辞":
        return after is not None and after.pos not in _FUNCTION_WORDS and not ends_name(place.entry, after)
    is_bound = _CHINESE_READING in word.semantics and place.entry.reading != word.reading
    if before is None or opens_phrase(before):
        return is_bound and after is not None and after.pos == "接尾辞" and place.entry.subpos not in NAMES
    if before.subpos == "時相名詞" and place.text.startswith("が", place.end):  # 昨日中が来た
        return False
    return word.pos == "接尾辞" or (is_bound and is_compound_part(before))


def _is_no_noun(place: Place) -> bool:
    """引っ越し in 引っ越します, and あおい in あおい空."""
    word, before, after = place.first, place.before, place.after
    if word.pos in ("名詞", "特殊", "未定義語", "接頭辞", "接尾辞") or not _JAPANESE.search(word.surface):
        return False
    inflects = word.conj_type is not None
    if inflects and after is not None and after.lemma not in _LIGHT_VERBS and _continues_verb(after):
        return True
    if word.pos == "動詞" and before is not None and before.surface == "を":
        return not place.is_followed_by(CASE_PARTICLE) or place.entry.subpos in NAMES
    if word.conj_form in (STEM, "基本連用形") and place.entry.subpos not in NAMES:
        return after is not None and after.subpos == "読点" and before is not None and before.subpos == "格助詞"
    if place.is_followed_by(CASE_PARTICLE):
        return False
    stands_alone = all(each is None or each.pos == "特殊" for each in (before, after))
    return not (inflects and (stands_alone or place.is_followed_by(COPULA)))


def _is_common_noun(place: Place) -> bool:
    """Whether a name is here the ordinary noun that is spelled like it: 放出した, 太陽光, 部屋の中."""
    entry, word, before, after = place.entry, place.first, place.before, place.after
    if entry.subpos not in NAMES or word.subpos in NAMES:
        return False
    if after is not None and after.lemma in _LIGHT_VERBS:
        return True
    if word.subpos != _VERBAL_NOUN and len(word.surface) > 1:
        return False
    if partners := [each for each in (before, after) if each is not None and is_compound_part(each)]:
        return not any(goes_with(entry, each) for each in partners)
    if before is not None and before.surface == "の" and before.start:
        return not goes_with(entry, place.word_at[before.start - 1]) or word.subpos in ADVERBIAL_NOUNS
    if before is not None and before.pos in ("形容詞", "指示詞", "連体詞"):
        return len(word.surface) == 1
    follows_verb = before is not None and before.conj_type is not None
    return word.subpos in ADVERBIAL_NOUNS and (follows_verb or not place.is_followed_by(CASE_PARTICLE))


def _is_sure_noun(place: Place) -> bool:
    """Whether the model is sure of an everyday noun, and nothing around it suggests the name: 行方が分からない."""
    word = place.first
    is_everyday = word.pos == "名詞" and word.subpos not in (*NAMES, NUMERAL) and _EDITED_NOUN in word.semantics
    return place.entry.subpos in NAMES and is_everyday and word.confidence >= _SURE and not suggests_name(place)


def _continues_verb(word: Morpheme) -> bool:
    return word.surface in ("ながら", "つつ") or (word.conj_type is not None and word.pos in ("接尾辞", "動詞"))
