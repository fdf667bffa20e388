"""A stand-in for a model: the longest word of a small lexicon, or else a run of one script."""

import unicodedata

from yomiwake import Analyzer, Morpheme

LEXICON = """
東京 とうきょう 東京 名詞 地名
京都 きょうと 京都 名詞 地名
都 と 都 接尾辞 名詞性特殊接尾辞
田中 たなか 田中 名詞 人名
猫 ねこ 猫 名詞 普通名詞
人気 にんき 人気 名詞 普通名詞
帰り かえり 帰り 名詞 普通名詞
機械 きかい 機械 名詞 普通名詞
学習 がくしゅう 学習 名詞 サ変名詞
パン ぱん パン 名詞 普通名詞
葛 くず 葛 名詞 普通名詞
ゆめ ゆめ ゆめ 名詞 普通名詞
かが かが かが 名詞 地名
こうえん こうえん こうえん 名詞 普通名詞
たくさん たくさん たくさん 副詞 *
愛さ あいさ 愛す 動詞 * 子音動詞サ行 未然形
見える みえる 見える 動詞 * 母音動詞 基本形
走り去る はしりさる 走り去る 動詞 * 子音動詞ラ行 基本形
来た きた 来る 動詞 * カ変動詞来 タ形
辛かった からかった 辛い 形容詞 * イ形容詞アウオ段 タ形
られた られた られる 接尾辞 動詞性接尾辞 母音動詞 タ形
ない ない ない 接尾辞 形容詞性述語接尾辞 イ形容詞アウオ段 基本形
ます ます ます 接尾辞 動詞性接尾辞 動詞性接尾辞ます型 基本形
たい たい たい 接尾辞 形容詞性述語接尾辞 イ形容詞アウオ段 基本形
さん さん さん 接尾辞 名詞性名詞接尾辞
が が が 助詞 格助詞
を を を 助詞 格助詞
に に に 助詞 格助詞
と と と 助詞 格助詞
は は は 助詞 副助詞
の の の 助詞 接続助詞
。 。 。 特殊 句点
( ( ( 特殊 括弧始
% ぱーせんと % 接尾辞 名詞性名詞助数辞
"""


def word(line, start=0, **fields):
    """A known word from ``surface reading lemma pos subpos [conj_type conj_form]``."""
    surface, reading, lemma, *tags = [None if cell == "*" else cell for cell in [*line.split(), "*", "*"][:7]]
    made = Morpheme(surface, reading, lemma, f"{lemma}/{reading}", *tags, start, start + len(surface))
    return made._replace(**fields)


class LongestMatchEngine:
    """It checks every promise that the analyser makes to an engine, and records what it was given."""

    device = "cpu"

    def __init__(self, max_length=40):
        self.max_length = max_length
        self.lexicon = {line.split()[0]: line for line in LEXICON.strip().splitlines()}
        self.batches = []

    def decode(self, pieces, *, beam=None, alternatives=0):
        self.batches.append(list(pieces))
        return [list(self._words(piece, alternatives)) for piece in pieces]

    def _words(self, piece, alternatives):
        text, cuts, joins = piece.text, piece.cuts, piece.joins
        assert 0 < len(text) <= self.max_length
        assert all(0 < offset < len(text) for offset in cuts + joins)
        assert not set(cuts) & set(joins)
        text.encode()  # No lone surrogates.
        start = 0
        while start < len(text):
            limit = min([cut for cut in cuts if cut > start], default=len(text))
            ends = [end for end in range(start + 1, limit + 1) if end not in joins]
            if known := [end for end in ends if text[start:end] in self.lexicon]:
                found = word(self.lexicon[text[start : known[-1]]], start, confidence=0.9)
            else:
                runs = [end for end in ends if _is_run(text[start:end])]
                surface = text[start : (runs or ends[:1])[-1]]
                found = word("? なぞ ? 名詞 普通名詞", start, surface=surface, lemma=surface, known=False)
                found = found._replace(end=start + len(surface), canonical=f"{surface}/なぞ", confidence=0.4)
            if alternatives:
                found = found._replace(alternatives=(found._replace(canonical="別/べつ", confidence=0.1),))
            yield found
            start = found.end


def _is_run(text):
    scripts = {unicodedata.name(character, "?")[:5] for character in text}
    return len(scripts) == 1 and scripts <= {"KATAK", "LATIN", "DIGIT", "CYRIL"}


def toy_analyzer(**options):
    return Analyzer.from_engine(LongestMatchEngine(), **options)


def surfaces(analysis):
    return "|".join(morpheme.surface for morpheme in analysis)
