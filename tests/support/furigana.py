"""Furigana over the stand-in engine, and a short way to write the HTML that is expected."""

import io
import re
import zipfile

from support.engines import LongestMatchEngine

from yomiwake import Analyzer
from yomiwake.furigana import Furigana

MORE_WORDS = """
学校 がっこう 学校 名詞 普通名詞
大人 おとな 大人 名詞 普通名詞
本気 ほんき 本気 名詞 普通名詞
走った はしった 走る 動詞 * 子音動詞ラ行 タ形
行った おこなった 行う 動詞 * 子音動詞ワ行 タ形
繫がる つながる 繫がる 動詞 * 子音動詞ラ行 基本形
人々 ひとびと 人々 名詞 普通名詞
美 ゔぃ 美 名詞 普通名詞
清 しん 清 名詞 地名
家 いえ 家 名詞 普通名詞
光 ひかり 光 名詞 普通名詞
宇宙 うちゅう 宇宙 名詞 普通名詞
蝶 ちょう 蝶 名詞 普通名詞
苹果 ひょうか 苹果 名詞 普通名詞
嘉 よし 嘉 名詞 普通名詞
助 じょ 助 名詞 普通名詞
"""


IDS = {"走った": "走る/はしる", "行った": "行う/おこなう", "辛かった": "辛い/からい"}


def with_real_id(word):
    return word._replace(canonical=IDS.get(word.surface, word.canonical))


def furigana(**options):
    engine = LongestMatchEngine()
    engine.lexicon |= {line.split()[0]: line for line in MORE_WORDS.strip().splitlines()}
    decode = engine.decode
    engine.decode = lambda *pieces, **settings: [
        list(map(with_real_id, words)) for words in decode(*pieces, **settings)
    ]
    return Furigana(Analyzer.from_engine(engine), **options)


def with_ruby(text):
    """Write out each ``{base|reading}`` as HTML."""
    return re.sub(r"\{([^{}|]+)\|([^{}|]+)\}", r"<ruby>\1<rt>\2</rt></ruby>", text)


def without_ruby(text):
    return re.sub(r"\{([^{}|]+)\|[^{}|]+\}", r"\1", text)


def packed(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as book:
        for name, content in files.items():
            compression = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            book.writestr(zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6)), content, compression)
    return data.getvalue()
