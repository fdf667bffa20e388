"""The numbers by which full-context labels name IPADIC's tags. In each table, the longest key that fits counts."""

from collections.abc import Mapping
from functools import cache
from typing import Any

_PARTS_OF_SPEECH = {
    "形容詞": "01", "名詞": "02", "名詞,サ変接続": "03", "名詞,代名詞": "04", "名詞,数": "05", "副詞": "06",
    "連体詞": "07", "接続詞": "08", "感動詞": "09", "助動詞": "10", "助詞,副助詞,": "11", "助詞,接続助詞": "12",
    "助詞,格助詞": "13", "助詞,終助詞": "14", "名詞,接尾": "15", "動詞,接尾": "15", "形容詞,接尾": "15", "接頭詞": "16",
    "動詞,非自立": "17", "名詞,固有名詞": "18", "名詞,形容動詞語幹": "19", "動詞": "20", "名詞,非自立": "22",
    "助詞": "23", "助詞,係助詞": "24", "フィラー": "09",
}  # fmt: skip
_CONJUGATION_TYPES = {
    "": "6",
    "*": "xx",
    "五段": "1",
    "一段": "3",
    "サ変": "4",
    "カ変": "5",
    "形容詞": "7",
    "特殊": "7",
}
_CONJUGATION_FORMS = {
    "未然": "0", "連用": "1", "基本形": "2", "音便基本形": "2", "現代基本形": "2", "文語基本形": "2", "体言接続": "3",
    "仮定": "4", "命令": "5", "ガル接続": "6",
}  # fmt: skip


def tag_codes(word: Mapping[str, Any]) -> tuple[str, str, str]:
    return _codes(f"{word['pos']},{word['pos_group1']},", word["ctype"], word["cform"])


@cache
def _codes(pos: str, conj_type: str, conj_form: str) -> tuple[str, str, str]:
    return _code(pos, _PARTS_OF_SPEECH), _code(conj_type, _CONJUGATION_TYPES), _code(conj_form, _CONJUGATION_FORMS)


def _code(tag: str, table: Mapping[str, str]) -> str:
    return table.get(max(filter(tag.startswith, table), key=len, default=""), "xx")
