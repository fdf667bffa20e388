"""OpenJTalk's user dictionaries, which VOICEVOX and Style-Bert-VITS2 write for their users' words."""

import csv
from pathlib import Path

from yomiwake.errors import InputError
from yomiwake.text.tables import read_table

_COLUMNS = (
    "surface", "left_id", "right_id", "cost", "pos", "pos_group1", "pos_group2", "pos_group3", "ctype", "cform",
    "orig", "read", "pron", "accent", "chain_rule",
)  # fmt: skip
_NAMES = {"人名": "人名", "地域": "地名", "組織": "組織名"}


def convert_dictionary(source: Path, target: Path) -> None:
    """Keep each word's spelling, pronunciation and accent, and whether it is a name."""
    rows = [("surface", "reading", "pos", "accent")]
    for row in read_table(source, dict.fromkeys(_COLUMNS, ()), required=("surface", "pron"), headerless=_COLUMNS):
        cells = row.cells
        if not cells["pron"]:
            raise InputError(f"{source}, {row.place}: a row of OpenJTalk's dictionary has {len(_COLUMNS)} cells")
        accent = cells["accent"].partition("/")[0]
        pos = _NAMES.get(cells["pos_group2"], "") if cells["pos_group1"] == "固有名詞" else ""
        reading = cells["pron"].replace("’", "").replace(":", "")
        rows.append((cells["surface"], reading, pos, accent if accent.isdigit() else ""))
    with target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
