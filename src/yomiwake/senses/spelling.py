"""How the tagger evens out what editions of one text spell differently."""

import re
import unicodedata

from yomiwake.text.kana import to_hiragana
from yomiwake.text.old_kanji import with_usual_kanji

_REPEATED_KANA = re.compile("([ぁ-ゖ])([ゝゞヽヾ])")
_REPEATED_PAIR = re.compile("(..)[〳〴]〵")
_VOICING_MARK = "\u3099"
_SAME_SOUND = str.maketrans("ゐゑをぢづむぁぃぅぇぉっゃゅょゎ", "いえおじずんあいうえおつやゆよわ")
_SAME_SOUND_INSIDE_A_WORD = str.maketrans("はひふへほ", "わいうえお")


def plain_spelling(text: str) -> str:
    """What the model reads, one character for one: 聲 is 声, ナリケリ is なりけり, and たゞ is ただ."""
    text = to_hiragana(with_usual_kanji(text)).replace("/\\", "〳〵")  # As Aozora Bunko types that mark.
    return _REPEATED_KANA.sub(_written_out, text)


def sound_key(form: str) -> str:
    """The same for spellings that sound alike: 思ひ and 思い, をとこ and おとこ, いろ〳〵 and いろいろ."""
    if "〵" in form:
        form = _REPEATED_PAIR.sub(r"\1\1", form)
    return (form[:1] + form[1:].translate(_SAME_SOUND_INSIDE_A_WORD)).translate(_SAME_SOUND)


def _written_out(match: re.Match[str]) -> str:
    kana, mark = match.groups()
    unvoiced = unicodedata.normalize("NFD", kana)[0]
    return kana + unicodedata.normalize("NFC", unvoiced + (_VOICING_MARK if mark in "ゞヾ" else ""))[0]
