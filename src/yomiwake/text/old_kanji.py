"""Old and variant forms of kanji, and the forms that are usual today."""

import re
from functools import cache

import joyokanji

_CJK = "".join(map(chr, range(0x4E00, 0xA000)))
# Each pair is a variant and its usual form. The old forms of the Jōyō list come from joyokanji.
_VARIANTS = """
辨弁 辯弁 瓣弁 龜亀 鬪闘 册冊 舍舎 內内 說説 稅税 絕絶 脫脱 銳鋭 閱閲 悅悦 戶戸 產産 歲歳 姬姫 吳呉 娛娯 靑青 淸清
敎教 飮飲 沒没 舖舗 顏顔 餠餅 姊姉 彥彦 尙尚 旣既 揷挿 敘叙 獎奨 澀渋 髙高 﨑崎 嵜崎 𠮷吉 邉辺 濵浜 嶋島 嶌島 渕淵
冨富 舘館 峯峰 槇槙 遙遥 堯尭 巖巌 祿禄 穰穣 聰聡 萠萌 晉晋 亙亘 凜凛 桒桑 栁柳 曻昇 羣群 畧略 鄰隣 囘回 囬回 决決
况況 凉涼 冲沖 刄刃 劒剣 劔剣 釼剣 鐡鉄 軆体 躰体 舩船 蹈踏 烟煙 廚厨 恠怪 脣唇 脉脈 皈帰 徃往 崕崖 埜野 蕋蕊 盃杯
慾欲 歎嘆 兇凶 泪涙 牀床 壻婿 聟婿 粮糧 輛両 輌両 咒呪 冰氷 噐器 塲場 竸競 貮弐 弍弐 濳潜 纎繊 讚讃 雞鶏 恊協 舉挙
攜携 棊棋 𠮟叱 剝剥 塡填 頰頬 噓嘘 吞呑 嚙噛 摑掴 搔掻 蟬蝉 蠟蝋 醬醤 繫繋 繡繍 禱祷 焰焔 俠侠 俱倶 啞唖 囊嚢 軀躯
鷗鴎 麴麹 潑溌 醱醗 萊莱 蔣蒋 顚顛 驒騨 簞箪 屛屏 屢屡 欝鬱 𢌞回 廽廻 兔兎 鴈雁 麪麺 爼俎 篭籠 壷壺 曵曳
"""


@cache
def usual_forms() -> dict[str, str]:
    """The usual form of each old or variant kanji."""
    listed = {old: new for old, new in zip(_CJK, joyokanji.convert(_CJK), strict=True) if old != new}
    return listed | {pair[0]: pair[1] for pair in _VARIANTS.split()}


@cache
def old_kanji() -> re.Pattern[str]:
    return re.compile(f"[{''.join(usual_forms())}]")


def with_usual_kanji(text: str) -> str:
    return old_kanji().sub(lambda match: usual_forms()[match[0]], text)
