"""One row of a user dictionary: checked, and completed where the user left tags out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from yomiwake.errors import InputError
from yomiwake.lexicon.conjugation import ENDINGS, PLAIN, inflect, stem_of
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.grammar import PARTS_OF_SPEECH
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.spelling import spell, usual_spelling

MAX_LENGTH = 255

_POS_OF = {subpos: pos for pos, subdivisions in PARTS_OF_SPEECH.items() for subpos in subdivisions}
_OTHER_NAMES = {"noun": "名詞", "verb": "動詞", "adjective": "形容詞", "adverb": "副詞", "形容動詞": "形容詞"}
_POS_NAMES = {*PARTS_OF_SPEECH, *_POS_OF, *_OTHER_NAMES}
_USUAL_SUBPOS = {"名詞": "普通名詞", "特殊": "記号", "接頭辞": "名詞接頭辞", "接尾辞": "名詞性名詞接尾辞"}
_ROW_OF = dict(zip("くぐすつぬぶむるう", "カガサタナバマラワ", strict=True))
_WITHOUT_STEM = ("カ変動詞", "カ変動詞来", "サ変動詞")
"""The endings of these types are a whole verb: くる, 来る and する."""
_I_ROW = "いきぎしじちぢにひびぴみり"
_E_ROW = "えけげせぜてでねへべぺめれ"
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_LOOKS_LIKE_VERB = re.compile("[^ぁ-ゖ][くぐすつぬぶむるう]$")
_LOOKS_LIKE_ADJECTIVE = re.compile("[ァ-ヺー]い$")


class UserWord(NamedTuple):
    """``pos`` and ``canonical`` are ``None`` where the analyser may choose. With a type and no form, it inflects."""

    surface: str
    """In the models' spelling."""
    reading: str
    lemma: str | None
    canonical: str | None
    pos: str | None
    subpos: str | None
    conj_type: str | None
    conj_form: str | None
    semantics: str

    @property
    def inflects(self) -> bool:
        return self.conj_type is not None and self.conj_form is None


def parse_word(cells: Mapping[str, str]) -> UserWord:
    """Raises an ``InputError`` that says what is wrong with the row."""
    surface, reading = _spelling(cells.get("surface", "")), _reading(cells.get("reading", ""))
    given = {name: cell for name, cell in cells.items() if cell not in ("", "*")}
    for column in ("lemma", "canonical"):  # Without a header, people write 月見里,やまなし,人名.
        if "pos" not in given and given.get(column) in _POS_NAMES and given[column] != surface:
            given["pos"] = given.pop(column)
    lemma, canonical = given.get("lemma"), given.get("canonical")
    conj_type, conj_form = given.get("conj_type"), given.get("conj_form")
    pos, subpos = _part_of_speech(given.get("pos"), given.get("subpos"), conj_type)
    if conj_type is None and pos in (None, "動詞", "形容詞"):
        if listed := _listed(surface, reading, pos):
            pos, conj_type = listed.pos, listed.conj_type
            canonical = canonical or (listed.canonical if listed.reading == reading and not lemma else None)
        else:
            pos, conj_type = _guess(surface, reading, pos, given.get("pos") == "形容動詞")
    if conj_form == PLAIN:
        conj_form = None
    if conj_form is not None and conj_form not in ENDINGS.get(conj_type or "", ()):
        raise InputError(f"'{conj_form}' is not a form of the conjugation type '{conj_type or '*'}'")
    if conj_type is not None and conj_form is None:
        if conj_type.startswith("ナ") and not surface.endswith("だ"):
            surface, reading = f"{surface}だ", f"{reading}だ"
        stem = stem_of(surface, conj_type)
        if stem is None or not (stem or conj_type in _WITHOUT_STEM) or not inflect(reading, conj_type):
            ending = ENDINGS[conj_type][PLAIN]
            raise InputError(f"the surface and reading of a {conj_type} must be a stem followed by {ending}")
    return UserWord(surface, reading, lemma, canonical, pos, subpos, conj_type, conj_form, given.get("semantics", ""))


def is_reading(cell: str) -> bool:
    return not has_kanji(cell) and _HIRAGANA.search(to_hiragana(usual_spelling(cell))) is not None


def listed_entries(surface: str) -> list[Entry]:
    from yomiwake.lexicon.table import jumandic_table  # The command line starts without NumPy.

    return jumandic_table().lookup(surface)


def _spelling(surface: str) -> str:
    if len(surface) > MAX_LENGTH:
        raise InputError(f"the surface is longer than the limit of {MAX_LENGTH} characters")
    spelled = spell(surface).text.strip(" ")  # Control and zero-width characters are spaces by now.
    if not spelled:
        raise InputError("the surface is empty")
    if "\n" in spelled:
        raise InputError("the surface holds a line break; is a double quote left open?")
    return spelled


def _reading(cell: str) -> str:
    reading = to_hiragana(usual_spelling("".join(cell.split())))
    if not reading:
        raise InputError("the reading is missing; a row is a surface, then its reading in kana")
    if not is_reading(reading):
        raise InputError(f"the reading {cell[:40]!r} is not in kana; a row is a surface, then its reading")
    return reading


def _part_of_speech(pos: str | None, subpos: str | None, conj_type: str | None) -> tuple[str | None, str | None]:
    if conj_type is not None and conj_type not in ENDINGS:
        raise InputError(f"unknown conjugation type {conj_type!r}; choose from {', '.join(ENDINGS)}")
    if pos is not None and subpos is None:
        pos, _, subpos = pos.partition("-")
    if pos in _POS_OF:  # 人名 alone says enough.
        pos, subpos = _POS_OF[pos], subpos or pos
    pos = _OTHER_NAMES.get(pos.lower(), pos) if pos else _POS_OF.get(subpos or "")
    if pos is None and conj_type is not None:
        pos = "形容詞" if "形容詞" in conj_type else "動詞"
    if pos is None and not subpos:
        return None, None
    if pos not in PARTS_OF_SPEECH:
        raise InputError(f"unknown part of speech {pos or subpos!r}; choose from {', '.join(PARTS_OF_SPEECH)}")
    subpos = subpos or _USUAL_SUBPOS.get(pos)
    if subpos not in (PARTS_OF_SPEECH[pos] or (None,)):
        raise InputError(f"the subpos of a {pos} is {', '.join(PARTS_OF_SPEECH[pos]) or 'empty'}, not {subpos or ''!r}")
    if conj_type is not None and pos not in ("動詞", "形容詞", "判定詞", "助動詞", "接尾辞"):
        raise InputError(f"a {pos} has no conjugation type")
    return pos, subpos


def _listed(surface: str, reading: str, pos: str | None) -> Entry | None:
    """JumanDIC's verb or adjective of this spelling. Without tags, hiragana alone may well be a name (あおい)."""
    if surface[-1] not in "くぐすつぬぶむるういだ" or (pos is None and _HIRAGANA.fullmatch(surface)):
        return None
    entries = [
        entry
        for entry in listed_entries(surface)
        if entry.conj_form == PLAIN
        and entry.pos in ((pos,) if pos else ("動詞", "形容詞"))
        and inflect(reading, entry.conj_type or "")
    ]
    return min(entries, key=lambda entry: entry.reading != reading, default=None)


def _guess(surface: str, reading: str, pos: str | None, is_na: bool) -> tuple[str | None, str | None]:
    """The part of speech and conjugation type that the ending suggests."""
    if pos is None and surface[-1] == reading[-1]:
        pos = (
            "動詞" if _LOOKS_LIKE_VERB.search(surface) else "形容詞" if _LOOKS_LIKE_ADJECTIVE.search(surface) else None
        )
    if pos is None:
        return None, None
    if pos == "形容詞":
        if is_na or not surface.endswith("い"):
            return pos, "ナ形容詞"
        return pos, "イ形容詞イ段" if reading[-2:-1] in _I_ROW else "イ形容詞アウオ段"
    if surface[-1] not in _ROW_OF:
        raise InputError("a verb is listed in its dictionary form, as in ググる")
    if surface.endswith("来る") and reading.endswith("くる"):
        return pos, "カ変動詞来"
    if surface.endswith("する"):
        return pos, "サ変動詞"
    if surface[-1] == "る" and surface[-2:-1] in _I_ROW + _E_ROW:
        return pos, "母音動詞"
    return pos, f"子音動詞{_ROW_OF[surface[-1]]}行"
