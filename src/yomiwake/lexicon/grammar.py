"""JUMAN's tags and their numeric ids."""

from functools import lru_cache

from yomiwake.lexicon.conjugation import ENDINGS

PARTS_OF_SPEECH: dict[str, tuple[str, ...]] = {
    "特殊": ("句点", "読点", "括弧始", "括弧終", "記号", "空白"),
    "動詞": (),
    "形容詞": (),
    "判定詞": (),
    "助動詞": (),
    "名詞": (
        "普通名詞",
        "サ変名詞",
        "固有名詞",
        "地名",
        "人名",
        "組織名",
        "数詞",
        "形式名詞",
        "副詞的名詞",
        "時相名詞",
    ),
    "指示詞": ("名詞形態指示詞", "連体詞形態指示詞", "副詞形態指示詞"),
    "副詞": (),
    "助詞": ("格助詞", "副助詞", "接続助詞", "終助詞"),
    "接続詞": (),
    "連体詞": (),
    "感動詞": (),
    "接頭辞": ("名詞接頭辞", "動詞接頭辞", "イ形容詞接頭辞", "ナ形容詞接頭辞"),
    "接尾辞": (
        "名詞性述語接尾辞",
        "名詞性名詞接尾辞",
        "名詞性名詞助数辞",
        "名詞性特殊接尾辞",
        "形容詞性述語接尾辞",
        "形容詞性名詞接尾辞",
        "動詞性接尾辞",
    ),
    "未定義語": ("その他", "カタカナ", "アルファベット", "未対応表現"),
}
"""Each part of speech with its subdivisions, both in the order of their ids."""

CONJUGATIONS: dict[str, tuple[str, ...]] = {conj_type: tuple(forms) for conj_type, forms in ENDINGS.items()}
"""Each conjugation type with its forms, both in the order of their ids."""


@lru_cache(maxsize=4096)
def juman_ids(pos: str, subpos: str | None, conj_type: str | None, conj_form: str | None) -> tuple[int, ...]:
    """The id of each of the four tags: 0 for one that is absent, or that JUMAN does not have."""
    return (*_ids(PARTS_OF_SPEECH, pos, subpos), *_ids(CONJUGATIONS, conj_type, conj_form))


def is_known(pos: str, subpos: str | None, conj_type: str | None = None, conj_form: str | None = None) -> bool:
    """Whether JUMAN has these tags, and has them together."""
    if pos not in PARTS_OF_SPEECH or subpos not in (PARTS_OF_SPEECH[pos] or (None,)):
        return False
    return conj_form is None if conj_type is None else conj_form in CONJUGATIONS.get(conj_type, ())


def _ids(table: dict[str, tuple[str, ...]], tag: str | None, subtag: str | None) -> tuple[int, int]:
    if tag is None or tag not in table:
        return 0, 0
    return list(table).index(tag) + 1, table[tag].index(subtag) + 1 if subtag in table[tag] else 0
