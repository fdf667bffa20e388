"""Universal Dependencies' parts of speech for JUMAN's tags."""

from yomiwake.morpheme import Morpheme

_BY_POS = {
    "特殊": "PUNCT",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "判定詞": "AUX",
    "助動詞": "AUX",
    "名詞": "NOUN",
    "指示詞": "PRON",
    "副詞": "ADV",
    "助詞": "ADP",
    "接続詞": "CCONJ",
    "連体詞": "ADJ",
    "感動詞": "INTJ",
    "接頭辞": "NOUN",
    "接尾辞": "NOUN",
}
_BY_SUBPOS = {
    "記号": "SYM",
    "空白": "SYM",
    "固有名詞": "PROPN",
    "地名": "PROPN",
    "人名": "PROPN",
    "組織名": "PROPN",
    "数詞": "NUM",
    "連体詞形態指示詞": "DET",
    "副詞形態指示詞": "ADV",
    "接続助詞": "SCONJ",
    "終助詞": "PART",
    "名詞性述語接尾辞": "PART",
    "形容詞性名詞接尾辞": "PART",
    "形容詞性述語接尾辞": "AUX",
    "動詞性接尾辞": "AUX",
}
_PRONOUNS = {"私", "わたし", "僕", "ぼく", "俺", "我々", "あなた", "彼", "彼女", "彼ら", "誰", "だれ"}


def universal_pos(word: Morpheme) -> str:
    if word.subpos == "接続助詞" and word.lemma in ("の", "や"):  # JUMAN files these two with the conjunctions.
        return "ADP"
    if word.subpos == "普通名詞" and word.lemma in _PRONOUNS:
        return "PRON"
    return _BY_SUBPOS.get(word.subpos or "") or _BY_POS.get(word.pos, "X")


def joined_tag(word: Morpheme) -> str:
    """JUMAN's part of speech and its subdivision, as in 名詞-地名."""
    return f"{word.pos}-{word.subpos}" if word.subpos else word.pos
