"""The endings of JUMAN's conjugation types. Each type lists its forms in the order of their JUMAN ids."""

Endings = dict[str, str | None]
"""The ending of each form, or ``None`` for a form that has an id but no regular ending."""

PLAIN = "基本形"
STEM = "語幹"
USUAL_FORMS = frozenset(
    [
        *(PLAIN, "未然形", "意志形", "命令形", "基本条件形", "基本連用形", "タ形", "タ系条件形", "タ系連用テ形"),
        *("タ系連用タリ形", "ダ列基本連体形", "ダ列基本連用形", "ダ列タ形", "ダ列タ系連用テ形"),
        *("デアル列基本形", "デス列基本形"),
    ]
)
"""The forms in which words beyond JumanDIC's are listed. The rarer ones would triple those tables."""


def _forms(listing: str) -> Endings:
    """Read ``form:ending`` items. A form without a colon has no regular ending."""
    items = (item.partition(":") for item in listing.split())
    return {form: ending if colon else None for form, colon, ending in items}


def _verb(listing: str, *, voiced: bool = False) -> Endings:
    """All the forms of a verb, from the eight endings that set its type apart."""
    plain, irrealis, volitional, imperative, conditional, continuative, past, contracted = listing.split(",")
    ta, te, cha = ("だ", "で", "じゃ") if voiced else ("た", "て", "ちゃ")
    return _forms(
        f"語幹: 基本形:{plain} 未然形:{irrealis} 意志形:{volitional}う 省略意志形:{volitional} 命令形:{imperative} "
        f"基本条件形:{conditional}ば 基本連用形:{continuative} タ接連用形:{past} タ形:{past}{ta} "
        f"タ系推量形:{past}{ta}ろう タ系省略推量形:{past}{ta}ろ タ系条件形:{past}{ta}ら タ系連用テ形:{past}{te} "
        f"タ系連用タリ形:{past}{ta}り タ系連用チャ形:{past}{cha} 音便条件形" + (f":{contracted}" if contracted else "")
    )


def _past(series: str, stem: str, te: str) -> str:
    return (
        f"{series}タ形:{stem}た {series}タ系推量形:{stem}たろう {series}タ系省略推量形:{stem}たろ "
        f"{series}タ系条件形:{stem}たら {f'{series}タ系連用テ形:{te}' if te else ''} {series}タ系連用タリ形:{stem}たり "
    )


def _i_adjective(classical_plain: str, classical_continuative: str) -> Endings:
    return _forms(
        "語幹: 基本形:い 命令形:かれ 基本推量形:かろう 基本省略推量形:かろ 基本条件形:ければ 基本連用形:く "
        f"{_past('', 'かっ', 'くて')} タ系連用チャ形:くちゃ タ系連用チャ形２:くっちゃ 音便条件形:けりゃ "
        f"音便条件形２:きゃ 文語基本形:{classical_plain} 文語未然形:から 文語連用形:{classical_continuative} "
        "文語連体形:き 文語命令形:かれ エ基本形"
    )


def _copula(attributive: str, continuative: str, *, adjective: bool = True) -> Endings:
    classical = "ダ列文語連体形:なる ダ列文語条件形:なれば" if adjective else ""
    return _forms(
        f"語幹: 基本形:だ ダ列基本連体形:な {attributive} ダ列基本推量形:だろう ダ列基本省略推量形:だろ "
        f"ダ列基本条件形:ならば {continuative} {_past('ダ列', 'だっ', 'で')} ダ列タ系連用ジャ形:じゃ {classical} "
        "デアル列基本形:である デアル列命令形:であれ デアル列基本推量形:であろう デアル列基本省略推量形:であろ "
        f"デアル列基本条件形:であれば デアル列基本連用形:であり {_past('デアル列', 'であっ', 'であって')} "
        "デス列基本形:です デス列音便基本形:っす デス列基本推量形:でしょう デス列音便基本推量形:っしょう "
        f"デス列基本省略推量形:でしょ デス列音便基本省略推量形:っしょ {_past('デス列', 'でし', 'でして')} "
        f"ヤ列基本形:や ヤ列基本推量形:やろう ヤ列基本省略推量形:やろ {_past('ヤ列', 'やっ', '')}"
    )


ENDINGS: dict[str, Endings] = {
    "母音動詞": _verb("る,,よ,ろ,れ,,,りゃ") | _forms("文語命令形:よ"),
    "子音動詞カ行": _verb("く,か,こ,け,け,き,い,きゃ"),
    "子音動詞カ行促音便形": _verb("く,か,こ,け,け,き,っ,きゃ"),
    "子音動詞ガ行": _verb("ぐ,が,ご,げ,げ,ぎ,い,ぎゃ", voiced=True),
    "子音動詞サ行": _verb("す,さ,そ,せ,せ,し,し,しゃ"),
    "子音動詞タ行": _verb("つ,た,と,て,て,ち,っ,ちゃ"),
    "子音動詞ナ行": _verb("ぬ,な,の,ね,ね,に,ん,にゃ", voiced=True),
    "子音動詞バ行": _verb("ぶ,ば,ぼ,べ,べ,び,ん,びゃ", voiced=True),
    "子音動詞マ行": _verb("む,ま,も,め,め,み,ん,みゃ", voiced=True),
    "子音動詞ラ行": _verb("る,ら,ろ,れ,れ,り,っ,りゃ"),
    "子音動詞ラ行イ形": _verb("る,ら,ろ,い,れ,り,っ,りゃ"),
    "子音動詞ワ行": _verb("う,わ,お,え,え,い,っ,"),
    "子音動詞ワ行文語音便形": _verb("う,わ,お,え,え,い,う,"),
    "カ変動詞": _verb("くる,こ,こよ,こい,くれ,き,き,くりゃ") | _forms("語幹"),
    "カ変動詞来": _verb("来る,来,来よ,来い,来れ,来,来,来りゃ") | _forms("語幹"),
    "サ変動詞": _verb("する,さ,しよ,しろ,すれ,し,し,すりゃ") | _forms("文語基本形:す 文語未然形:せ 文語命令形:せよ"),
    "ザ変動詞": _verb("ずる,ざ,じよ,ぜよ,ずれ,じ,じ,ずりゃ") | _forms("文語基本形:ず 文語未然形:ぜ 文語命令形:じろ"),
    "イ形容詞アウオ段": _i_adjective("し", "う"),
    "イ形容詞イ段": _i_adjective("", "ゅう"),
    "イ形容詞イ段特殊": _i_adjective("し", "ゅう"),
    "ナ形容詞": _copula("", "ダ列基本連用形:に"),
    "ナノ形容詞": _copula("ダ列特殊連体形:の", "ダ列基本連用形:に"),
    "ナ形容詞特殊": _copula("ダ列特殊連体形:", "ダ列基本連用形:に ダ列特殊連用形:く"),
    "タル形容詞": _forms("語幹: 基本形:たる 基本連用形:と"),
    "判定詞": _copula("ダ列特殊連体形:の", "", adjective=False),
    "無活用型": _forms("語幹: 基本形:"),
    "助動詞ぬ型": _forms(
        "語幹: 基本形:ぬ 基本条件形:ねば 基本連用形:ず 基本推量形:ぬだろう 基本省略推量形:ぬだろ タ形:なんだ "
        "タ系条件形:なんだら タ系連用テ形:ないで タ系推量形:なんだろう タ系省略推量形:なんだろ 音便基本形:ん "
        "音便推量形:んだろう 音便省略推量形:んだろ 文語連体形:ざる 文語条件形:ざれば 文語音便条件形:ずんば"
    ),
    "助動詞だろう型": _forms(
        "語幹: 基本形:だろう ダ列基本省略推量形:だろ ダ列基本条件形:ならば デアル列基本推量形:であろう "
        "デアル列基本省略推量形:であろ デス列基本推量形:でしょう デス列音便基本推量形:っしょう "
        "デス列基本省略推量形:でしょ デス列音便基本省略推量形:っしょ ヤ列基本推量形:やろう ヤ列基本省略推量形:やろ"
    ),
    "助動詞そうだ型": _forms("語幹: 基本形:だ ダ列タ系連用テ形:で デアル列基本形:である デス列基本形:です"),
    "助動詞く型": _forms("語幹: 基本形:し 基本連用形:く 文語連体形:き"),
    "動詞性接尾辞ます型": _forms(
        "語幹: 基本形:ます 未然形:ませ 意志形:ましょう 省略意志形:ましょ 命令形:ませ タ形:ました "
        "タ系条件形:ましたら タ系連用テ形:まして タ系連用タリ形:ましたり"
    ),
    "動詞性接尾辞うる型": _forms("語幹: 基本形:る 基本条件形:れば"),
}
"""The conjugation types, in the order of their JUMAN ids."""


def stem_of(surface: str, conj_type: str, conj_form: str = PLAIN) -> str | None:
    """The surface without its ending, or ``None`` if it does not end as that form does."""
    ending = ENDINGS.get(conj_type, {}).get(conj_form)
    return surface.removesuffix(ending) if ending is not None and surface.endswith(ending) else None


def lemma_of(surface: str, conj_type: str | None, conj_form: str | None) -> str | None:
    """The dictionary form, or ``None`` if the tags do not fit the surface. An uninflected word is its own lemma."""
    if conj_type is None or conj_form is None:
        return surface if conj_type == conj_form else None
    stem = stem_of(surface, conj_type, conj_form)
    return None if stem is None else f"{stem}{ENDINGS[conj_type][PLAIN]}"


def inflect(lemma: str, conj_type: str) -> dict[str, str]:
    """The surface of every form; empty if the lemma is not of that type. It inflects a reading too."""
    if conj_type == "カ変動詞来" and not lemma.endswith("来る"):
        conj_type = "カ変動詞"
    stem = stem_of(lemma, conj_type)
    if stem is None:
        return {}
    return {form: stem + ending for form, ending in ENDINGS[conj_type].items() if ending is not None and stem + ending}
