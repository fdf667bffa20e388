"""Numbers of the Word List by Semantic Principles (WLSP, 分類語彙表), which name the senses in CHJ-WLSP."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from yomiwake.errors import InputError
from yomiwake.text.tables import open_table

JOINER = "&"
WELL_FORMED = r"^\d\.\d{4}$"

_NUMBER = re.compile(r"(?<![\d.])([1-9])(?:(\d{4})(?:\.0+)?|[.,](\d{1,4}))(?![\d.])")
_SEPARATORS = re.compile(r"[\s&|/,;、・+\-]*")
_LEVELS = ("類", "部門", "中項目", "分類項目")
# The list as NINJAL distributes it, without a header.
_DATABASE = (
    *("レコードID番号", "見出し番号", "レコード種別", *_LEVELS, "分類番号"),
    *("段落番号", "小段落番号", "語番号", "見出し", "見出し本体", "読み", "逆読み"),
)


@lru_cache(maxsize=1 << 16)
def normalize(cell: str) -> str:
    """One spelling for a cell of numbers: ``15240``, ``1.5240`` and a spreadsheet's ``1.524`` are all ``1.5240``.

    Several numbers are sorted and joined with ``&``. A cell that holds anything else is kept as it is.
    """
    text = unicodedata.normalize("NFKC", cell).strip()
    if not _SEPARATORS.fullmatch(_NUMBER.sub("", text)):
        return text
    numbers = {f"{kind}.{(packed or decimals).ljust(4, '0')}" for kind, packed, decimals in _NUMBER.findall(text)}
    return JOINER.join(sorted(numbers))


def read_names(path: str | Path, *, encoding: str = "utf-8") -> dict[str, str]:
    """Each number's name, such as 体-自然-天地-山野, from the WLSP database or a table of numbers and names."""
    columns: dict[str, tuple[str, ...]] = {
        "分類番号": ("wlsp", "number", "sense"),
        "name": ("label", "ラベル", "分類ラベル"),
    }
    columns |= dict.fromkeys(_LEVELS, ()) | {f"{level}ラベル": () for level in _LEVELS}
    table = open_table(
        path,
        columns,
        required=["分類番号"],
        headerless=_DATABASE,
        encoding=encoding,
        encoding_option="--names-encoding",
    )
    names: dict[str, str] = {}
    for row in table.rows:
        # Without a header, two cells are a number and its name.
        is_pair = table.header == list(_DATABASE) and not any(row.raw[2:])
        cells = {"分類番号": row.raw[0], "name": row.raw[1].strip()} if is_pair else row.cells
        number = normalize(cells["分類番号"])
        levels = (cells.get(f"{level}ラベル") or cells.get(level) for level in _LEVELS)
        if re.match(WELL_FORMED, number) and (name := cells.get("name") or "-".join(filter(None, levels))):
            names.setdefault(number, name)
    if not names:
        raise InputError(
            f"{path} names no WLSP number: give the WLSP database (bunruidb.txt), "
            "or a table with the columns 分類番号 and 分類項目, or number and name"
        )
    return names


def name_of(label: str, names: dict[str, str]) -> str:
    """The names of a label's numbers, in their order. A number that the table lacks has an empty one."""
    found = [names.get(number, "") for number in normalize(label).split(JOINER)]
    return JOINER.join(found) if any(found) else ""
