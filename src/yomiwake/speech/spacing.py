"""Where a reader of romaji expects spaces. JUMAN's words are shorter in some places and longer in others."""

import re

from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.morpheme import NAME_TAGS, Morpheme

_TITLES = frozenset(("さん", "様", "さま", "ちゃん", "君", "くん", "氏", "殿"))
_PREDICATE_SUFFIXES = frozenset(("動詞性接尾辞", "形容詞性述語接尾辞"))
_STEMS = frozenset(("未然形", "基本連用形", "語幹"))
_HELPING_VERBS = frozenset(
    ("する", "なる", "いたす", "致す", "くださる", "下さる", "いただく", "頂く", "できる", "ある")
)
_FREE_PREFIXES = frozenset(("約", "各", "全", "元", "前", "現", "故", "同", "計"))
_FREE_SUFFIX = re.compile("以.|未満|ほど|[くぐ]らい|ごろ|頃|程度")
_COPULA = re.compile("(?:だ|だった(?:ら|り)?|だろう?|な|なら(?:ば)?|に|の|で|です|でし(?:た|て|ょう)|であ.+|じゃ)$")
_BOUND_SOUNDS = tuple("ぁぃぅぇぉゃゅょー")


def space_between(previous: Morpheme, word: Morpheme) -> str:
    """A space, a hyphen or nothing."""
    if previous.reading.endswith("っ") or word.reading.startswith((*_BOUND_SOUNDS, "っ")):
        return ""
    if previous.pos == "接頭辞":
        return " " if previous.surface in _FREE_PREFIXES else ""
    if word.subpos in _PREDICATE_SUFFIXES or word.pos == "動詞":
        return "" if _continues_predicate(previous, word) else " "
    if _FREE_SUFFIX.fullmatch(word.surface):
        return " "
    if _is_one_noun(previous, word):
        return ""
    if word.pos == "接尾辞" and previous.pos not in ("助詞", "判定詞"):
        return "-" if previous.subpos in NAME_TAGS and (word.surface in _TITLES or previous.subpos == "地名") else ""
    is_bound_auxiliary = word.pos == "助動詞" and word.lemma in ("ぬ", "まい") and previous.conj_form in _STEMS
    return "" if is_bound_auxiliary else " "


def divided(word: Morpheme, sounds: str) -> list[str]:
    """Part the copula from the word that JUMAN inflects with it (shizuka na, no desu), and a fraction at its の."""
    if "/" in word.surface or word.surface == "⁄":
        return sounds.replace("ブンノ", " ブン ノ ").split() or [sounds]
    has_copula = (word.conj_type or "").startswith(("ナ", "判定詞", "助動詞そうだ"))
    ending = _COPULA.search(word.reading, 0 if word.pos == "判定詞" else 1) if has_copula else None
    if not ending:
        return [sounds]
    stem, copula = sounds[: ending.start()], sounds[ending.start() :]
    return [*stem.split(), *copula.replace("デア", "デ ア").split()]


def _is_one_noun(previous: Morpheme, word: Morpheme) -> bool:
    """JUMAN takes the 館 of 図書館 for a noun. A single kanji joins its neighbour where SudachiDict lists the two."""
    if not previous.pos == word.pos == "名詞" or min(len(previous.surface), len(word.surface)) > 1:
        return False
    is_name = previous.subpos in NAME_TAGS
    return not is_name and previous.reading + word.reading in listed_readings(previous.surface + word.surface)


def _continues_predicate(previous: Morpheme, word: Morpheme) -> bool:
    """Endings join a verb's stem (tabesaserareta), and helping verbs stand alone (tabete iru, takaku nai)."""
    if previous.conj_form is None:
        return word.subpos == "形容詞性述語接尾辞" and previous.pos == "名詞" and word.lemma != "ない"
    if "形容詞" in (previous.conj_type or ""):
        return previous.conj_form == "語幹" and word.pos == "接尾辞"
    if previous.conj_form.startswith("タ系連用テ"):
        return word.lemma in ("る", "く")  # してる, for している.
    return previous.conj_form in _STEMS and word.lemma not in _HELPING_VERBS
