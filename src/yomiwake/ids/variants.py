"""What the spellings of one word have in common, by rule and by SudachiDict."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import sudachipy

from yomiwake.lexicon.sudachi import is_placeholder, listed_readings, listed_words
from yomiwake.text.fit import as_spelled, unvoiced
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.old_kanji import with_usual_kanji
from yomiwake.text.patterns import A_KANJI

_KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]+")
_OKURIGANA = re.compile(f"(?<={A_KANJI})[ぁ-ゖ]+")
_REPEATED_KANJI = re.compile(f"({A_KANJI})々")
_SAID_ALIKE = {
    **{"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"},
    **{"ウィ": "ウイ", "ウェ": "ウエ", "ウォ": "ウオ", "クォ": "クオ", "スィ": "シ", "ズィ": "ジ"},
    **{"ヰ": "イ", "ヱ": "エ", "ヂ": "ジ", "ヅ": "ズ"},
}
_SOUND = re.compile("|".join(_SAID_ALIKE))
_LONG_E = re.compile("(?<=[エケセテネヘメレゲゼデベペェ])イ")
_GLIDE = re.compile("(?<=[イキシチニヒミリギジビピィ])ヤ")
_OPTIONAL_LENGTH = re.compile("(?<=....)ー$")
"""A long word may drop its last mark (フィルター). A short one may not: カバー is no カバ."""

_SHORTEST_OUTLINED = 4
"""Shorter words in katakana that sound alike are often different words: ビラ and ヴィラ."""

_BARE_KANJI = re.compile(f"{A_KANJI}(?![ぁ-ゖ])")
_LEFT_OUT = re.compile("(?=(.?[いきぎしちびみりえけげせてねべめれ]))")
"""The last one or two kana of a verb's continuative form, which are the okurigana that people leave out."""
_LONGEST_VARIED = 12

_INFLECTING = ("動詞", "形容詞")
_WITHOUT_IDS = ("助詞", "助動詞", "記号", "補助記号")
_PLAIN_FORMS = ("*", "終止形-一般")


class Form(NamedTuple):
    """A word's dictionary form."""

    spelling: str
    reading: str
    """In hiragana."""

    @classmethod
    def of(cls, canonical: str) -> "Form":
        spelling, _, reading = canonical.rpartition("/")
        return cls(spelling, as_spelled(spelling) or to_hiragana(reading))

    def __str__(self) -> str:
        return f"{self.spelling}/{self.reading}"


def is_katakana(spelling: str) -> bool:
    return _KATAKANA.fullmatch(spelling) is not None


def outline(form: Form) -> str:
    """What is left of a form without okurigana, old kanji and the optional marks of katakana.

    Forms with one outline are spellings of one word: 申し込み and 申込, or ヴィジョン and ビジョン.
    """
    if is_katakana(form.spelling) and len(form.spelling) >= _SHORTEST_OUTLINED:
        plain = _SOUND.sub(lambda match: _SAID_ALIKE[match[0]], form.spelling)
        return _OPTIONAL_LENGTH.sub("", _GLIDE.sub("ア", _LONG_E.sub("ー", plain)))
    kanji = _OKURIGANA.sub("", _REPEATED_KANJI.sub(r"\1\1", with_usual_kanji(form.spelling)))
    return f"{kanji}/{form.reading}"


def alike_in_katakana(spelling: str) -> tuple[str, ...]:
    """The spellings that stand for all with this one's outline, the usual first."""
    plain = outline(Form(spelling, "")).rstrip("/")
    return (f"{plain}ー", plain) if len(plain) >= _SHORTEST_OUTLINED else ()


def near_spellings(form: Form) -> Iterator[str]:
    """What a spelling that no dictionary lists may stand for: one mark more or less, or more okurigana."""
    spelling = with_usual_kanji(form.spelling)
    if len(spelling) > _LONGEST_VARIED:
        return
    yield spelling
    if is_katakana(spelling):
        for at in range(1, len(spelling) + 1) if len(spelling) >= _SHORTEST_OUTLINED else ():
            head, tail = spelling[:at], spelling[at:]
            yield from (f"{head}ー{tail}", f"{head}ッ{tail}")
            if tail[:1] in ("ー", "ッ") and len(spelling) > _SHORTEST_OUTLINED:
                yield head + tail[1:]
            if tail[:1] in ("ィ", "ェ", "イ", "ウ"):
                yield f"{head}ー{tail[1:]}"
    elif len(spelling) > 1:
        endings = {ending[start:] for ending in _LEFT_OUT.findall(form.reading) for start in (0, -1)}
        for kanji in _BARE_KANJI.finditer(spelling):
            yield from (spelling[: kanji.end()] + ending + spelling[kanji.end() :] for ending in endings)


def filed_under(form: Form, *, inflects: bool, name: bool = False) -> Form | None:
    """The form under which SudachiDict files a word. ``None`` if it lists no such word, or several.

    A name is looked for among names, except in katakana, where most common words are also listed as names.
    """
    if not (words := listed_words(form.spelling)):
        return None
    if not has_kanji(form.spelling):
        form = Form(form.spelling, as_spelled(form.spelling) or form.reading)
    if all(word.normalized_form() == form.spelling for word in words):  # As for most words.
        return form
    common: set[Form] = set()
    names: set[Form] = set()
    for word in words:
        pos, subpos, *_, conj_form = word.part_of_speech()
        if (pos in _INFLECTING) != inflects or conj_form not in _PLAIN_FORMS or pos in _WITHOUT_IDS:
            continue
        reading = to_hiragana(word.reading_form())
        if is_placeholder(word) or (has_kanji(form.spelling) and unvoiced(reading) != unvoiced(form.reading)):
            continue
        usual = _usual_form(word, reading)
        if pos == "動詞" and usual.reading[-2:] != reading[-2:]:
            usual = form  # SudachiDict files 泳げる under 泳ぐ. To JUMAN it is a word of its own.
        (names if subpos == "固有名詞" else common).add(usual)
    if name:
        common = {each for each in common if is_katakana(form.spelling) and is_katakana(each.spelling)}
        names = {each for each in names if has_kanji(form.spelling) == has_kanji(each.spelling)}
    forms = common or names
    if form in forms:
        return form
    if len({each.spelling for each in forms}) != 1:
        return None
    return min(forms, key=lambda each: (each.reading != form.reading, each))


def _usual_form(word: sudachipy.Morpheme, reading: str) -> Form:
    """SudachiDict may point to a homograph with another reading, and lists rendaku as a reading of its own."""
    spelling = word.normalized_form()
    if not has_kanji(spelling):
        return Form.of(f"{spelling}/{word.normalized_form_morpheme().reading_form()}")
    listed = listed_readings(spelling)
    is_rendaku = not has_kanji(word.surface()[0]) and word.part_of_speech()[1] != "固有名詞"
    own = [each for each in (unvoiced(reading) if is_rendaku else reading, reading) if each in listed]
    return Form(spelling, own[0] if own else to_hiragana(word.normalized_form_morpheme().reading_form()))
