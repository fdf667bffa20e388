"""Reads JMdict's words in kanji, with how common each reading is, and JMnedict's full names."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from yomiwake.engines.compact.phrasebook.table import Commonness
from yomiwake.text.kana import KANJI, is_kana, to_hiragana

_IN_KANJI = re.compile(f"(?=.*[{KANJI}])[{KANJI}ぁ-ゖァ-ヺー]{{1,16}}")
_RARE_SENSES = {"archaism", "obscure term", "obsolete term", "rare"}
_USUALLY_KANA = "word usually written using kana alone"
_RARE_READINGS = {"out-dated or obsolete kana usage", "word containing irregular kana usage"}
_PRIORITIES = {"ichi1": Commonness.BASIC} | dict.fromkeys(
    ("news1", "news2", "spec1", "spec2", "ichi2"), Commonness.COMMON
)
_ROWS = {"ku": "カ", "gu": "ガ", "su": "サ", "tsu": "タ", "nu": "ナ", "bu": "バ", "mu": "マ", "ru": "ラ", "u": "ワ"}
_CONJUGATIONS = {f"Godan verb with '{ending}' ending": f"子音動詞{row}行" for ending, row in _ROWS.items()} | {
    "Godan verb with 'ru' ending (irregular verb)": "子音動詞ラ行",
    "Godan verb with 'u' ending (special class)": "子音動詞ワ行文語音便形",
    "Godan verb - Iku/Yuku special class": "子音動詞カ行促音便形",
    "Godan verb - -aru special class": "子音動詞ラ行イ形",
    "Ichidan verb": "母音動詞",
    "Ichidan verb - kureru special class": "母音動詞",
    "Ichidan verb - zuru verb (alternative form of -jiru verbs)": "ザ変動詞",
    "Kuru verb - special class": "カ変動詞来",
    "suru verb - included": "サ変動詞",
    "suru verb - special class": "サ変動詞",
    "adjective (keiyoushi)": "イ形容詞アウオ段",
}
"""JUMAN's conjugation type for each of JMdict's parts of speech."""


class Headword(NamedTuple):
    surface: str
    reading: str
    commonness: Commonness
    conj_type: str | None = None


class Name(NamedTuple):
    surface: str
    reading: str


def read_headwords(database: sqlite3.Connection) -> Iterator[Headword]:
    """Each spelling of each entry, with each reading that it can have."""
    spelling_priorities, reading_priorities = (_texts(database, table, "kid") for table in ("KJP", "KNP"))
    only_for, reading_notes = (_texts(database, table, "kid") for table in ("KNR", "KNI"))
    sense_notes, sense_tags = (_texts(database, table, "sid") for table in ("misc", "pos"))
    senses, readings = defaultdict[int, list[int]](list), defaultdict[int, list[tuple[int, str]]](list)
    for sense, entry in database.execute("SELECT ID, idseq FROM Sense ORDER BY ID"):
        senses[entry].append(sense)
    for number, entry, reading in database.execute("SELECT ID, idseq, text FROM Kana WHERE NOT nokanji ORDER BY ID"):
        readings[entry] += [(number, to_hiragana(reading))] if is_kana(reading) else []

    first_spellings = {number for (number,) in database.execute("SELECT min(ID) FROM Kanji GROUP BY idseq")}
    for spelling, entry, surface in database.execute("SELECT ID, idseq, text FROM Kanji ORDER BY ID"):
        if not _IN_KANJI.fullmatch(surface):
            continue
        is_rare = all(sense_notes[sense] & _RARE_SENSES for sense in senses[entry])
        is_usually_kana = _USUALLY_KANA in sense_notes[senses[entry][0]]
        is_short_variant = len(surface) == 2 and spelling not in first_spellings  # 男達 for 男伊達
        conj_type = min(filter(None, map(_CONJUGATIONS.get, sense_tags[senses[entry][0]])), default=None)
        its_readings = [each for each in readings[entry] if not only_for[each[0]] or surface in only_for[each[0]]]
        for place, (number, reading) in enumerate(its_readings):
            priorities = spelling_priorities[spelling] & reading_priorities[number] & _PRIORITIES.keys()
            if priorities:
                commonness = max(map(_PRIORITIES.__getitem__, priorities))
            elif is_rare or reading_notes[number] & _RARE_READINGS:
                commonness = Commonness.RARE
            else:
                is_secondary = place or is_usually_kana or is_short_variant
                commonness = Commonness.SECONDARY if is_secondary else Commonness.ORDINARY
            yield Headword(surface, reading, commonness, conj_type)


def read_people(database: sqlite3.Connection) -> Iterator[tuple[Name, Name]]:
    """The surname and given name of each well-known person, where JMnedict lists both as names too."""
    kinds = defaultdict(set)
    for kind, surface, reading in database.execute(
        "SELECT NETransType.text, NEKanji.text, NEKana.text FROM NETransType"
        " JOIN NETranslation ON tid = NETranslation.ID JOIN NEKanji USING (idseq) JOIN NEKana USING (idseq)"
        " WHERE NETransType.text IN ('person', 'surname', 'given', 'masc', 'fem')"
    ):
        kinds[kind].add((surface, reading))
    given_names = kinds["given"] | kinds["masc"] | kinds["fem"]
    for surface, reading in sorted(kinds["person"]):
        cuts = ((cut, said) for cut in range(1, len(surface)) for said in range(1, len(reading)))
        for cut, said in cuts if _IN_KANJI.fullmatch(surface) and is_kana(reading) else ():
            if (surface[:cut], reading[:said]) in kinds["surname"] and (surface[cut:], reading[said:]) in given_names:
                yield Name(surface[:cut], to_hiragana(reading[:said])), Name(surface[cut:], to_hiragana(reading[said:]))
                break


def _texts(database: sqlite3.Connection, table: str, key: str) -> dict[int, set[str]]:
    """The tags or notes of each spelling, reading or sense."""
    texts = defaultdict(set)
    for number, text in database.execute(f"SELECT {key}, text FROM {table}"):
        texts[number].add(text)
    return texts
