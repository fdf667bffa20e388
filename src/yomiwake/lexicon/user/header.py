"""The names of a user dictionary's columns, and how to tell a header with other names from an entry."""

from yomiwake.lexicon.user.word import listed_entries
from yomiwake.text.kana import to_hiragana
from yomiwake.text.spelling import usual_spelling

COLUMNS = {
    "surface": ("word", "term", "表層形", "表層", "表記", "単語", "語句", "用語", "見出し", "見出し語"),
    "reading": ("yomi", "kana", "読み", "よみ", "ヨミ", "読み方", "読み仮名", "よみがな", "ふりがな", "フリガナ"),
    "lemma": ("base form", "原形", "基本形"),
    "canonical": ("canonical form", "代表表記"),
    "pos": ("part of speech", "品詞"),
    "subpos": ("品詞細分類", "細分類"),
    "conj_type": ("conjugation type", "活用型"),
    "conj_form": ("conjugation form", "活用形"),
    "semantics": ("意味情報",),
    "accent": ("pitch accent", "accent type", "アクセント", "アクセント型", "アクセント位置", "アクセント核"),
}
"""The columns, in the order of a file without a header, each with its other names."""

VAGUE_NAMES = {
    "surface": ("name", "kanji", "氏名", "名前", "名称", "漢字", "言葉", "商品名", "会社名", "社名", "駅名"),
    "reading": ("furigana", "ruby", "かな", "カナ", "ルビ", "読みがな", "振り仮名", "氏名カナ"),
}
"""These count only where the names above make no header: beside 単語, a column 名前 means something else."""

_ALSO_NAMES = ("かな", "よみ")
_HEADINGS = (*_ALSO_NAMES, "ふりがな", "よみがな", "よみかた", "るび", "ひらがな", "かたかな", "かなよみ", "よみかな")
_ALSO_ENTRIES = ("黄泉", "kana", "ruby")
"""Words that are read as a heading is, though JumanDIC does not say so."""


def is_heading(surface: str, reading: str) -> bool:
    """Whether a first row such as 得意先,フリガナ names its columns. 佳奈,かな and 振り仮名,ふりがな are entries."""
    surface, reading = (to_hiragana(usual_spelling(cell)) for cell in (surface, reading))
    if reading not in _HEADINGS or surface == reading:
        return False
    listed = listed_entries(surface)
    if any(entry.reading == reading for entry in listed):
        return False
    is_common_noun = len(surface) > 1 and any(entry.subpos in ("普通名詞", "サ変名詞") for entry in listed)
    is_name = reading in _ALSO_NAMES and len(surface) <= len(reading) and not is_common_noun
    return not is_name and surface.lower() not in _ALSO_ENTRIES
