"""Decide which occurrences of the user's words are whole words, in the light of the model's own analysis."""

import re
from itertools import groupby
from operator import attrgetter

from yomiwake.lexicon.conjugation import ENDINGS, PLAIN, STEM
from yomiwake.lexicon.user.context import HONORIFIC, suits_context
from yomiwake.lexicon.user.dictionary import Match, UserDictionary
from yomiwake.lexicon.user.word import UserWord
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import KANJI
from yomiwake.text.pieces import Piece

_CONFIDENT = 0.7
_FROM_THE_WEB = "自動獲得:テキスト"
_LONG = 3
"""From this many characters, kana seldom spell an entry by accident."""

_HIRAGANA = re.compile("[ぁ-ゖ]+")
_KATAKANA = re.compile("[ァ-ヺー]+")
_PARTICLE = re.compile("[はがをにとのもでへやかねよだ]|から|まで|より|です|って|には|とは|では")
_CONTENT_WORD = re.compile(f"(?!{HONORIFIC.pattern})[{KANJI}ァ-ヺ]")
_UNBROKEN = re.compile("[A-Za-z]{2}|[0-9]{2}|.[ぁぃぅぇぉゃゅょァィゥェォャュョッンー々]")

_CLAUSE_END = "(?![ぁ-ゖ])|[よとっかね]"
_FOLLOWERS = {
    "未然形": "な[いかくけき]|[ずぬんれせ]|ね[えーば]|ざる|られ|させ",
    "タ接連用形": "[とど][かきくけこい]|[ちじ]ま",
    "命令形": "(?![ぁ-ゖ])|[よとっ]",
    "タ系条件形": "(?!し[いくか])",
    "ダ列基本連体形": "(?![らど])",
    "ダ列タ系連用テ形": "(?!き)",
}
"""What must follow a form. Forms that are spelled alike differ in it, and so does a form that begins another."""


def choose(dictionary: UserDictionary, piece: Piece, words: list[Morpheme]) -> list[Match]:
    """The matches to impose: from the left, the longest that is a whole word and suits its context."""
    matches = list(dictionary.find(piece.text))
    if not matches:
        return []
    word_at = [word for word in words for _ in word.surface]
    joins = set(piece.joins)
    chosen: list[Match] = []
    for start, group in groupby(matches, attrgetter("start")):
        if (chosen and start < chosen[-1].end) or start in joins:
            continue
        word = word_at[start]
        fitting = [
            match
            for match in group
            if match.end not in joins
            and (_agrees(match, word) or _form_fits(match, piece.text))
            and _is_whole(match, piece.text, word, word_at[match.end - 1], dictionary)
            and suits_context(match, piece.text, word_at)
        ]
        if fitting:
            agreed = {match.word for match in fitting if _agrees(match, word)}
            chosen.append(max(fitting, key=lambda match: _rank(match, piece.text, word, agreed)))
    return chosen


def _agrees(match: Match, word: Morpheme) -> bool:
    """Whether the model found this very form of a word that it knows."""
    found = word.start, word.end, word.conj_type, word.conj_form
    return word.known and found == (match.start, match.end, match.word.conj_type, match.form)


def _rank(match: Match, text: str, word: Morpheme, agreed: set[UserWord]) -> tuple[int | bool, ...]:
    """``agreed`` are the entries of which the model found some form here."""
    outvoted = match.form is not None and match.word in agreed and not _agrees(match, word)
    same_case = text.startswith(match.word.surface[:-1] if match.form else match.word.surface, match.start)
    same_reading = word.reading.startswith(match.word.reading[:-1] if match.form else match.word.reading)
    return not outvoted, match.end, same_case, same_reading, match.word.pos == word.pos, match.form in _FOLLOWERS


def _form_fits(match: Match, text: str) -> bool:
    form, conj_type = match.form, match.word.conj_type or ""
    if form is None:
        return True
    if match.word.surface == ENDINGS[conj_type][PLAIN]:  # Too many words look like a form of する or 来る.
        return form == PLAIN
    if form == STEM:
        follower = (
            "さ|そう|すぎ|過ぎ|[みげっ!]" if conj_type.startswith("イ") else "" if "形容詞" in conj_type else "(?!)"
        )
    elif "文語" in form or form.startswith("ヤ列"):
        return False
    elif form == "タ形" and ENDINGS[conj_type][form] == f"{ENDINGS[conj_type].get('基本連用形')}た":
        follower = "(?!い|く[なて]|かっ|けれ|が[らりるっ])"  # 映えたい is 映え and たい.
    else:
        follower = _CLAUSE_END if "省略" in form else _FOLLOWERS.get(form, "")
    return re.compile(follower).match(text, match.end) is not None


def _is_whole(match: Match, text: str, first: Morpheme, last: Morpheme, dictionary: UserDictionary) -> bool:
    if first is last and first.known:
        if (first.start, first.end) != (match.start, match.end):
            return _is_name_in_scrap(match, text, first)
        # The verb 帰る leaves the noun 帰り alone.
        return match.form is None or first.conj_type is not None or first.surface == match.word.surface
    if first.start < match.start and not _may_cut(first, match.start, match, text, dictionary):
        return False
    if last.end == match.end:
        return not _is_phrase(match, text, first, last)
    if match.form is not None and _HIRAGANA.fullmatch(text, match.end - 1, last.end) and _cuts_ending(match, last):
        return True
    return _may_cut(last, match.end, match, text, dictionary)


def _is_name_in_scrap(match: Match, text: str, word: Morpheme) -> bool:
    """JumanDIC took かなちゃん from the web, and that must not hide the name かな. 赤ちゃん is a real word."""
    is_honoured = word.start == match.start and HONORIFIC.fullmatch(text, match.end, word.end) is not None
    return is_honoured and _FROM_THE_WEB in word.semantics


def _is_phrase(match: Match, text: str, first: Morpheme, last: Morpheme) -> bool:
    """Whether a noun in hiragana is here a word and the particle that it needs: the name ことは in 大切なことは何か."""
    return (
        match.word.pos in (None, "名詞")
        and last.pos == "助詞"
        and (first.start, first.end) == (match.start, last.start)
        and all(word.known and word.confidence >= _CONFIDENT for word in (first, last))
        and _HIRAGANA.fullmatch(text, match.start, match.end) is not None
        and _CONTENT_WORD.match(text, match.end) is not None
    )


def _cuts_ending(match: Match, word: Morpheme) -> bool:
    """Whether the model only made something of the kana after a stem that it does not know, as in ディス|られた."""
    ending = ENDINGS[match.word.conj_type or ""][match.form or ""] or ""
    return not word.known or (word.start >= match.end - len(ending) and word.start - match.start > 1)


def _may_cut(word: Morpheme, at: int, match: Match, text: str, dictionary: UserDictionary) -> bool:
    """Whether a match may take a part of one of the model's words."""
    length, pair = match.end - match.start, text[at - 1 : at + 1]
    rest = text[word.start : at] if at == match.start else text[at : word.end]
    if _UNBROKEN.fullmatch(pair):
        return False
    if at == match.end and HONORIFIC.match(text, at):
        return True
    frees_particle = _PARTICLE.fullmatch(rest) is not None
    if word.known:
        if frees_particle and length >= _LONG and _HIRAGANA.fullmatch(word.surface):
            return True
        return word.confidence < _CONFIDENT and length + (at == match.end) > len(word.surface)
    if frees_particle or dictionary.has_stem(rest):
        return True
    if _KATAKANA.fullmatch(pair):
        return min(length, len(rest)) >= _LONG
    return length >= (_LONG if _HIRAGANA.fullmatch(pair) else 2)
