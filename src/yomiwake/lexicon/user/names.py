"""Whether the rest of a sentence suggests that a common word is meant as a name: 光が笑った, but not 光が差す."""

import re
from functools import partial
from itertools import takewhile

from yomiwake.lexicon.user.place import PERSON, PLACE, Place, ends_name, goes_with, goes_with_person, goes_with_place
from yomiwake.morpheme import Morpheme
from yomiwake.text.restore import moved

_OF_PEOPLE = (
    "言う いう 話す 語る 答える 尋ねる 聞く 訊く 叫ぶ 呟く つぶやく 頷く うなずく 笑う 微笑む 泣く 怒る 驚く 喜ぶ "
    "考える 呼ぶ 頼む 誘う 叱る 褒める 謝る 教える 渡す 会う 逢う 遊ぶ 来る くる 行く 帰る 歩く 座る 寝る 起きる "
    "生まれる 死ぬ いる 居る くれる もらう 申す 振り返る 結婚 電話 相談 欠席 出席 元気だ 優しい 可愛い かわいい "
    "黙る 思う 働く 住む"
)
_OF_PLACES = (
    "行く 来る くる 帰る 着く 向かう 住む 暮らす 引っ越す 訪れる 訪ねる 泊まる 降りる 生まれる 育つ 通る 到着 出発"
)
_PERSONS_WORDS, _PLACES_WORDS = frozenset(_OF_PEOPLE.split()), frozenset(_OF_PLACES.split())
"""The lemmas of what is done by or to a person, and at a place."""
_BELONGINGS = re.compile("カテゴリ:\\S*(?:動物-部位|人工物-衣類)")
_OWNED = frozenset(("声", "家", "部屋", "名前", "誕生日", "言葉", "気持ち", "こと"))
_AT_A_PLACE = re.compile("へ|から|まで|で(?![すしあ])|には")
_CLAUSE_ENDS = frozenset("。、,.!?！？」』)")
_LONGEST_CLAUSE = 60
"""In characters."""


def suggests_name(place: Place) -> bool:
    place = _without_spaces(place)
    entry, later = place.entry, _rest_of_clause(place)
    if not later:  # 光、おいで calls somebody, and 一筋の光 does not.
        return place.before is None or place.before.pos == "特殊"
    beside = [word for word in (_before_particle(place), *later[:2]) if word is not None]
    goes_with_it = goes_with_place if entry.subpos == PLACE else partial(goes_with, entry)
    if ends_name(entry, later[0]) or any(map(goes_with_it, beside)):
        return True
    if entry.subpos != PERSON and (place.is_followed_by(_AT_A_PLACE) or _has_any(later, _PLACES_WORDS)):
        return True
    if entry.subpos == PLACE:
        return later[0].surface == "の" and any(map(goes_with_person, later[1:2]))
    if later[0].surface == "の":
        return any(word.surface in _OWNED or _BELONGINGS.search(word.semantics) for word in later[1:2])
    is_destination = later[0].surface in ("に", "へ") and _has_any(later, _PLACES_WORDS)  # 海に行く
    if _has_any(later, _PERSONS_WORDS) and not is_destination:
        return True
    # The subject of a verb with an object (光は窓を開けた), or of a sentence about a person (光は学生だ).
    return later[0].surface in ("は", "が", "も") and any(w.surface == "を" or goes_with_person(w) for w in later)


def _without_spaces(place: Place) -> Place:
    """The place as it would be if its clause had no spaces, which tell nothing here: 一筋の 光, 光 さん."""
    first = place.word_at[max(place.start - _LONGEST_CLAUSE, 0)].start
    near = dict.fromkeys(place.word_at[first : place.end + _LONGEST_CLAUSE])
    spaces = {word.start for word in near if word.surface == " " and not place.start <= word.start < place.end}
    if not spaces:
        return place
    word_at: list[Morpheme] = []
    for word in (word for word in near if word.start not in spaces):
        word_at += [moved(word, word.surface, len(word_at), len(word_at) + len(word.surface))] * len(word.surface)
    text = "".join(word.surface for word in near if word.start not in spaces)
    start = place.start - first - sum(space < place.start for space in spaces)
    return Place(place.entry, text, start, start + place.end - place.start, word_at)


def _rest_of_clause(place: Place) -> list[Morpheme]:
    """A comma after a particle, as in 光は、, ends no clause."""
    following = enumerate(place.word_at[place.end : place.end + _LONGEST_CLAUSE], place.end)
    words = [word for at, word in following if word.start == at]
    if len(words) > 1 and words[0].pos == "助詞" and words[1].subpos == "読点":
        del words[1]
    return list(takewhile(lambda word: word.surface not in _CLAUSE_ENDS, words))


def _before_particle(place: Place) -> Morpheme | None:
    """The word before, or the one that の or と joins to this: 弟 in 弟の光."""
    before = place.before
    is_joined = before is not None and before.surface in ("の", "と", "や") and before.start > 0
    return place.word_at[before.start - 1] if before is not None and is_joined else before


def _has_any(words: list[Morpheme], lemmas: frozenset[str]) -> bool:
    """The いる of 光が輝いている is a suffix, and does not count."""
    return any(word.lemma in lemmas and word.pos != "接尾辞" for word in words)
