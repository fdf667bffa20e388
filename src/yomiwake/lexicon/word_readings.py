"""Whether the dictionaries bear out a reading of a word, and how it divides: 学[がっ]校[こう], but 大人[おとな]."""

import re
from functools import lru_cache

from yomiwake.lexicon.kanji_readings import readings_in_compounds, with_sound_changes
from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.spelling import usual_spelling

Division = tuple[tuple[str, str], ...]
"""The pieces of a base, each with its reading."""

_LONGEST_BASE = 16
_CHARACTER = re.compile(".[\ufe00-\ufe0f\U000e0100-\U000e01ef]?", re.DOTALL)  # With its variation selector.
_OKURIGANA = "いきぎしちびみりえけげせてねべめれ"
"""The endings that a compound may leave unwritten, as 受付 does, or unsaid, as 近道 does."""
_FULL_SIZE = str.maketrans("ぁぃぅぇぉっゃゅょゎぢづ", "あいうえおつやゆよわじず")
"""Ruby is often set without small kana."""
_OLD_WITHIN_WORDS = str.maketrans("はひふへほ", "わいうえお")
_OLD_LETTERS = str.maketrans("ゐゑを", "いえお")
_I_ROW = "いきぎしじちじにひびぴみり"
_BEFORE_U = {
    **dict(zip("あかがさざただなはばぱまやらわ", "おこごそぞとどのほぼぽもよろお", strict=True)),
    **{kana: kana + "ゆ" for kana in _I_ROW},
    **{kana: i_kana + "よ" for kana, i_kana in zip("えけげせぜてでねへべぺめれ", _I_ROW, strict=True)},
}
"""What a kana has become before う: かう is こう, きう is きゅう and けう is きょう."""
_LONG_VOWEL = re.compile(f"[{''.join(_BEFORE_U)}](?=う)")


def in_modern_kana(kana: str) -> str:
    """A spelling by which to compare readings: てふ, ちよう and ちょう all give ちよう."""
    kana = _plain(kana).replace("くわ", "か").replace("ぐわ", "が")
    kana = (kana[:1] + kana[1:].translate(_OLD_WITHIN_WORDS)).translate(_OLD_LETTERS)
    return _LONG_VOWEL.sub(lambda match: _BEFORE_U[match[0]], kana).replace("いよう", "よう").replace("いゆう", "ゆう")


def can_be_read(spelling: str, kana: str) -> bool:
    """Whether the kana are a listed reading of the word, or of its pieces in a row. True of 薔薇 and バラ."""
    return bool(_divisions(spelling, to_hiragana(kana)))


def length_read(text: str, kana: str) -> int:
    """How many characters at the end of a text the kana can be the reading of: 2 of 赤い薔薇 for ばら, or else 0."""
    endings = (text[-length:] for length in range(min(len(text), len(kana) + 1, _LONGEST_BASE), 0, -1))
    return next((len(ending) for ending in endings if has_kanji(ending) and can_be_read(ending, kana)), 0)


def divide(base: str, reading: str) -> Division:
    """The one division with the most pieces, each a kanji or a word that is read so. Failing that, the whole."""
    best = _divisions(base, reading) if len(base) > 1 else []
    return best[0] if len(best) == 1 else ((base, reading),)


def _plain(kana: str) -> str:
    return to_hiragana(kana).translate(_FULL_SIZE)


@lru_cache(maxsize=16384)
def _divisions(base: str, reading: str) -> list[Division]:
    characters = _CHARACTER.findall(base)
    if not 0 < len(characters) <= _LONGEST_BASE:
        return []
    heard = _plain(reading)
    # The best divisions of the first so many characters, by how much of the reading they have used.
    reached: list[dict[int, list[Division]]] = [{0: [()]}, *({} for _ in characters)]
    for start in range(len(characters)):
        for used, divisions in reached[start].items():
            for end in range(start + 1, len(characters) + 1):
                piece = "".join(characters[start:end])
                spelling = characters[start - 1] if piece == "々" else piece
                readings = _readings(usual_spelling(spelling))
                sounds = with_sound_changes(readings, first=start == 0, last=end == len(characters))
                for sound in set(map(_plain, sounds)):
                    if heard.startswith(sound, used):
                        said = reading[used : used + len(sound)]
                        best = reached[end].setdefault(used + len(said), [])
                        best[:] = _finest(best + [(*division, (piece, said)) for division in divisions])
    return reached[-1].get(len(reading), [])


def _finest(divisions: list[Division]) -> list[Division]:
    """Those with the most pieces. Two are enough to show a tie."""
    most = max(map(len, divisions))
    return [division for division in divisions if len(division) == most][:2]


@lru_cache(maxsize=16384)
def _readings(spelling: str) -> frozenset[str]:
    readings = {*listed_readings(spelling), *(entry.reading for entry in jumandic_table().lookup(spelling))}
    if len(spelling) == 1:
        readings.add(to_hiragana(spelling))  # A kana is read as itself.
        readings.update(readings_in_compounds(spelling))
        for ending in _OKURIGANA:
            inflected = {entry.reading for entry in jumandic_table().lookup(spelling + ending) if entry.conj_type}
            readings |= inflected | {said.removesuffix(ending) for said in inflected}
    return frozenset(filter(is_kana, readings))
