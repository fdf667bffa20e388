"""From a word's spelling in kana to its sound: long vowels, and the particles は, へ and を."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache

from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.morpheme import Morpheme
from yomiwake.readings.numerals import NUMERAL
from yomiwake.text.kana import KANJI, has_kanji, to_hiragana, to_katakana

_ROWS = (
    "アカサタナハマヤラワガザダバパャァ",
    "イキシチニヒミリギジヂビピィ",
    "ウクスツヌフムユルグズヅブプュゥヴ",
    "エケセテネヘメレゲゼデベペェ",
    "オコソトノホモヨロゴゾドボポョォ",
)
_VOWELS = {kana: row[0] for row in _ROWS for kana in row}
_LENGTHENERS = {"ア": "アァ", "イ": "イィ", "ウ": "ウゥ", "エ": "エイェ", "オ": "オウォ"}
_SAME_SOUNDS = str.maketrans("ヲヅヂヰヱヵヶヮヷヸヹヺヽヾ", "オズジイエカケワバビベボーー")
_REPEATED = re.compile("(.)([ゝゞヽヾ])")

_LONG_IN_NUMBERS = re.compile("(?<=[ュョスヨホポ])ウ|(?<=[レケヘ])イ|(?<=ト)オ")
_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1))) + "ー"
_JAPANESE = re.compile(f"[^0-9]*?[{KANJI}ぁ-ヺ]")
_KATAKANA = re.compile("[ァ-ヺー]+")
_JOINT_IN_KANA = re.compile("(?:(?<=の)|(?<=^お))(?=う[ちえ])|(?<=[こそあど][うあ])(?=い)")
_PARTICLE_WA = re.compile("(?<=[^は])は$|(?<=[でとて])は(?=ない|なく|なか|あり|いえ|いう|言)")
_WITH_PARTICLES = frozenset(("助詞", "接続詞", "副詞", "感動詞", "判定詞", "助動詞", "指示詞", "連体詞"))
_LAUGHTER = re.compile("[あわがなた]はっ?は*")


def pronounce(word: Morpheme) -> str:
    """The word in katakana as it is said, with one character for each of its reading."""
    return _pronounce(word.surface, word.reading, word.pos, word.conj_type or "", word.conj_form)


def lengthen(katakana: str, boundaries: Container[int] = ()) -> str:
    """Write as ー each vowel that lengthens the one before it, unless a boundary parts them."""
    sounds = list(katakana)
    for index in range(1, len(sounds)):
        vowel = _VOWELS.get(sounds[index - 1])
        if vowel and sounds[index] in _LENGTHENERS[vowel] and index not in boundaries:
            sounds[index] = "ー"
    return "".join(sounds)


@lru_cache(maxsize=16384)
def _pronounce(surface: str, reading: str, pos: str, conj_type: str, conj_form: str | None) -> str:
    reading = _REPEATED.sub(_repeat, to_hiragana(reading)).lstrip("ゝゞヽヾ")  # A first mark repeats nothing.
    sounds = to_katakana(_with_particles(surface, reading, pos))
    if NUMERAL.fullmatch(surface) or not _JAPANESE.match(surface):
        sounds = _LONG_IN_NUMBERS.sub("ー", sounds)  # 5億 is ゴオク, and the digits 2 and 1 are ニイチ.
    elif lengthen(sounds) != sounds:
        sounds = lengthen(sounds, set(_boundaries(surface, reading, pos, conj_type, conj_form)))
    if surface.endswith(("言う", "いう", "云う")) and reading.endswith("いう"):
        sounds = sounds[:-2] + "ユウ"
    return sounds.translate(_SAME_SOUNDS)


def _repeat(match: re.Match[str]) -> str:
    plain = _unvoiced(match[1])
    voiced = unicodedata.normalize("NFC", plain + "\u3099")
    return match[1] + (voiced if match[2] in "ゞヾ" and len(voiced) == 1 else plain)


def _with_particles(surface: str, reading: str, pos: str) -> str:
    """The lexicon has words with a particle inside them: では, 実は, こんにちは, とはいえ."""
    if pos == "助詞" and surface in ("は", "へ", "ハ", "ヘ", "へと", "への"):
        return {"は": "わ", "へ": "え"}.get(reading[0], reading[0]) + reading[1:]
    if pos in _WITH_PARTICLES and _PARTICLE_WA.search(surface) and not _LAUGHTER.fullmatch(surface):
        return _PARTICLE_WA.sub("わ", reading)
    return reading


def _boundaries(surface: str, reading: str, pos: str, conj_type: str, conj_form: str | None) -> Iterator[int]:
    """The offsets in the reading at which a vowel is said afresh."""
    for loanword in _KATAKANA.findall(surface):  # スペイン and ボウル are said as they are written.
        if (start := reading.find(to_hiragana(loanword))) >= 0:
            yield from range(start, start + len(loanword) + 1)
    yield from (joint.start() for joint in _JOINT_IN_KANA.finditer(reading) if not has_kanji(surface))
    ending = max(len(reading) - (len(surface) - len(surface.rstrip(_HIRAGANA))), 0)
    if has_kanji(surface) and (conj_type or not reading.startswith("う", ending)):  # But 有難う is アリガトー.
        yield ending
    if conj_form == "意志形":
        yield len(reading) - 2  # おもおう is オモオー.
    if "動詞" in conj_type and pos != "助動詞":
        yield from (index for index in range(ending, len(reading)) if reading[index] == "い")
    is_u_verb = "ワ行" in conj_type and conj_form != "意志形"  # 思う and 覆う, but not 思おう.
    if is_u_verb or (conj_type.startswith("イ形容詞") and reading.endswith("い")):
        yield len(reading) - 1
    yield from _starts_of_kanji(surface, reading)


def _starts_of_kanji(surface: str, reading: str) -> Iterator[int]:
    """Where a later kanji begins with a vowel, by the readings that SudachiDict lists: 里|親, 手|入れ."""
    for position in range(1, len(surface)):
        if not has_kanji(surface[position]):
            continue
        before = surface[position - 1]
        for stem in {surface[position], surface[position : position + 2]}:
            for own in filter(lambda own: own[0] in "あいうえお", listed_readings(stem)):
                start = reading.rfind(own, position)
                rest = reading[start + len(own) :]
                fits = bool(rest) == (position + len(stem) < len(surface)) and not rest.startswith(("ゃ", "ゅ", "ょ"))
                if start > 0 and fits and (len(own) > 1 or _ends_in(reading[:start], before)):
                    yield start


def _ends_in(reading: str, character: str) -> bool:
    endings = listed_readings(character) if has_kanji(character) else [to_hiragana(character)]
    return _unvoiced(reading).endswith(tuple(map(_unvoiced, endings)))


def _unvoiced(kana: str) -> str:
    return unicodedata.normalize("NFD", kana).replace("\u3099", "").replace("\u309a", "")
