"""An analysis as OpenJTalk's words, which it calls NJD features."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict

from yomiwake.accent.devoicing import devoiced
from yomiwake.accent.phrases import Phrase, phrases_of
from yomiwake.accent.units import Unit
from yomiwake.analysis import Analysis
from yomiwake.openjtalk.utterance import CHAINED, DEVOICED, QUESTION
from yomiwake.speech.operators import PAUSE
from yomiwake.speech.parts import Kind
from yomiwake.speech.script import Said, say
from yomiwake.text.kana import is_kana, to_katakana, to_wide

_FIRST_WORD = -1
_OWN_WIDE_FORMS = str.maketrans("'\"-`\\", "’”−‘￥")
_SIGN_TAGS = {"、": "読点", "。": "句点"}
_NOT_JAPANESE = (Kind.DIGITS, Kind.LATIN, Kind.NUMBER)


class NJDFeature(TypedDict):
    string: str
    pos: str
    pos_group1: str
    pos_group2: str
    pos_group3: str
    ctype: str
    cform: str
    orig: str
    read: str
    pron: str
    acc: int
    mora_size: int
    chain_rule: str
    chain_flag: int


def njd_features(analysis: Analysis) -> list[NJDFeature]:
    """Signs are kept as words, and OpenJTalk pauses at each. It has no way to write any other pause."""
    script = say(analysis)
    words_of = defaultdict[int, list[NJDFeature]](list)
    (phrases,) = phrases_of([script])
    for phrase, whispered in zip(phrases, devoiced(phrases), strict=True):
        for unit, word in zip(phrase.units, _words(phrase, whispered), strict=True):
            words_of[id(unit.piece.said)].append(word)
    features: list[NJDFeature] = []
    for index, said in enumerate(script):
        words = words_of[id(said)]
        features += _as_written(words, said)
        if said.mark or (not said.sounds and _is_kept(script, index)):
            features.append(_sign(said, PAUSE if words or said.word.surface.isspace() else _wide(said.word.surface)))
    _restart_phrases_at_signs(features)
    if features:
        features[0]["chain_flag"] = _FIRST_WORD
    return features


def _words(phrase: Phrase, whispered: set[int]) -> Iterator[NJDFeature]:
    done = 0
    for unit in phrase.units:
        morae = ("ヲ",) if unit.spelling == "を" else unit.morae
        pronunciation = "".join(mora + DEVOICED * (index in whispered) for index, mora in enumerate(morae, done))
        word = _word(unit, pronunciation)
        word["acc"], word["chain_flag"] = (word["acc"], CHAINED) if done else (phrase.accent, 0)
        done += len(morae)
        yield word


def _word(unit: Unit, pronunciation: str) -> NJDFeature:
    entry = unit.ruled.entry
    pos, *groups = ("名詞", "一般", "*", "*") if entry.tags[0] == "記号" else entry.tags
    return NJDFeature(
        string=unit.spelling,
        pos=pos,
        pos_group1=groups[0],
        pos_group2=groups[1],
        pos_group3=groups[2],
        ctype=entry.conj_type,
        cform=entry.conj_form,
        orig=unit.spelling if entry.conj_type == "*" else entry.lemma,
        read="".join(unit.morae),
        pron=pronunciation,
        acc=min(entry.accent or 0, len(unit.morae)),
        mora_size=len(unit.morae),
        chain_rule=entry.chain_rule,
        chain_flag=0,
    )


def _as_written(words: list[NJDFeature], said: Said) -> list[NJDFeature]:
    """Clients match the strings with the text, so the words share out what was written. Digits are spelled in kanji."""
    written = _wide(said.word.surface)
    if said.kind is Kind.DIGITS or not 0 < len(words) <= len(written):
        return words
    if "".join(word["string"] for word in words) != written:
        for word, string in zip(words, [*written[: len(words) - 1], written[len(words) - 1 :]], strict=True):
            word["string"] = string
    if len(words) == 1 and is_kana(said.word.reading):
        words[0]["read"] = to_katakana(said.word.reading)
    return words


def _is_kept(script: Sequence[Said], index: int) -> bool:
    """Whether a sign that we pass over is a word. A space is none, nor is the sign in 4/1 or GPT-4."""
    neighbours = [script[place].kind for place in (index - 1, index + 1) if 0 <= place < len(script)]
    joins = len(neighbours) == 2 and all(kind in _NOT_JAPANESE for kind in neighbours)
    return script[index].kind is Kind.SIGN and not joins and not script[index].word.surface.isspace()


def _sign(said: Said, string: str) -> NJDFeature:
    sound = QUESTION if said.mark == QUESTION else PAUSE
    return NJDFeature(
        string=string,
        pos="記号",
        pos_group1=_SIGN_TAGS.get(said.mark, "一般"),
        pos_group2="*",
        pos_group3="*",
        ctype="*",
        cform="*",
        orig=string,
        read=sound,
        pron=sound,
        acc=0,
        mora_size=0,
        chain_rule="*",
        chain_flag=0,
    )


def _restart_phrases_at_signs(features: list[NJDFeature]) -> None:
    """A phrase cannot go on past a pause, as ours does in 「猫」だけ. The part that holds the fall keeps it."""
    head, morae, after_sign = None, 0, False
    for word in features:
        if not word["mora_size"]:
            after_sign = True
            continue
        if head is not None and word["chain_flag"] == CHAINED and after_sign:
            accent = head["acc"]
            head["acc"], word["acc"], word["chain_flag"] = accent * (accent <= morae), max(accent - morae, 0), 0
        if word["chain_flag"] != CHAINED:
            head, morae = word, 0
        morae, after_sign = morae + word["mora_size"], False


def _wide(text: str) -> str:
    return to_wide(text.translate(_OWN_WIDE_FORMS))
