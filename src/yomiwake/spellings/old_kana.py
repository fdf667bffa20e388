"""The kana spelling of before 1946: 思ふ, 笑つた, ゐる, さうでせう.

Each of its kana is also used today, so rules only propose, and a change is made if the text then looks much more
like Japanese to Sudachi. Few changes are proposed until one of them has shown that the sentence is in old kana.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from yomiwake.lexicon.table import jumandic_table
from yomiwake.spellings.checked import is_checked
from yomiwake.spellings.draft import Draft, Edit
from yomiwake.spellings.rows import I_ROW, O_ROW, in_row
from yomiwake.text.kana import has_kanji
from yomiwake.text.patterns import A_KANJI, A_KANJI_OR_HIRAGANA

_SIGN = re.compile(
    "[ゐゑぢづふひへはつう](?:(?<=[ゐゑぢ])|(?<=[まみはしい]づ)(?![きくけこら])|(?<=ゆふ)|(?<=きのふ)(?=[のはもにがよ]|まで|から|[^ぁ-ん]|$)|"
    "(?<=[かがなそ]ふ)(?=[にのべが]|こと)|"
    "(?<=まひ)(?=[まな])|(?<=[まがか]へ)(?=[たてる])"
    f"|(?<={A_KANJI}[ふひ])|(?<=[いまらろけ]ふ)|(?<=[かがなそ]ふ)(?![ぁ-ん])|(?<={A_KANJI}へ)(?=[るたてばれまなよらず])"
    f"|(?<={A_KANJI}は)(?=[なずれせしすぬねんりるっつ])"
    f"|(?<={A_KANJI_OR_HIRAGANA}つ)(?=[たて]|と(?![いき])|ぱり|かり|しや|ちや)"
    "|(?<=[さや]う)|(?<=[だた]らう)|(?<=[でま]せう)|(?<=がたう)|(?<=[あやか]らう)|(?<=たう)(?=とう)"
    f"|(?<={A_KANJI}[かがたなばまらは]う))"
)
_PROPOSED = re.compile(
    f"[ゐゑぢづを]|(?<={A_KANJI_OR_HIRAGANA})[はひふへほつ]|(?<=[きぎしじちぢにひびみり])[やゆよ]|[かがさざただなはばまやらわけせてれ](?=[うふ])"
)
_TODAY = dict(zip("ゐゑぢづをはひふへほつやゆよ", "いえじずおわいうえおっゃゅょ", strict=True))
_ONLY_INSIDE_WORDS = "はひふへほ"
_ENDINGS_AFTER_SMALL_TSU = ("て", "てる", "た", "たら", "たり")

_LEAST_GAIN = 500
_LEAST_GAINS = {"を": 3000, "は": 800, "つ": 1500}
"""The kana that are commonest today must gain more."""
_LOSS_OF_A_LISTED_WORD = 2000
"""SudachiDict lists words such as 思ふ, some at a lower cost than today's form."""
_EXTRA_GAIN_OF_A_SIGN = 500
_NEIGHBOURS = 2
"""Changes this close may only pay together, as in ちよつと."""


def respell_old_kana(draft: Draft) -> None:
    signs = [match.start() for match in _SIGN.finditer(draft.text) if _may_be_old(draft.text, match.start())]
    if not any(_shows_old_kana(draft, at) for at in signs):
        return
    proposals = list(_proposals(draft.text, 0, len(draft.text)))
    for _ in range(2):  # One change may be what lets another pay: 言はなかつた.
        untried = [edits for edits in _alone_and_in_pairs(proposals) if _are_open(draft, edits)]
        for edits in sorted(untried, key=lambda edits: (len(edits), -draft.gain(*edits))):
            if _are_open(draft, edits) and _pays(draft, edits):
                draft.apply(*edits)
    draft.apply(*(edit for edit in proposals if draft.cells[edit.start] in ("ゐ", "ゑ")))


def _are_open(draft: Draft, edits: tuple[Edit, ...]) -> bool:
    return not any(draft.is_edited(edit.start, edit.end) for edit in edits)


def _may_be_old(text: str, offset: int) -> bool:
    """は and が follow a kanji in most modern sentences, so a verb must be listed before Sudachi is asked."""
    if text[offset] == "う" and offset > 1 and has_kanji(text[offset - 2]) and text[offset - 1] not in "さや":
        return _is_verb(text[offset - 2 : offset].replace("は", "わ"))
    return text[offset] != "は" or _is_verb(f"{text[offset - 1]}わ")


@lru_cache(maxsize=8192)
def _is_verb(surface: str) -> bool:
    return any(entry.pos == "動詞" for entry in jumandic_table().lookup(surface))


def _shows_old_kana(draft: Draft, offset: int) -> bool:
    if draft.text[offset] in "ゐゑ":
        return True
    start = offset - (draft.text[offset] in "うつふ")
    proposals = [edit for edit in _proposals(draft.text, start, offset + 3) if edit.start <= offset + 2]
    at = offset - (draft.text[offset] == "う")
    tried = (edits for edits in _alone_and_in_pairs(proposals) if any(edit.start == at for edit in edits))
    return any(_pays(draft, edits, extra=_EXTRA_GAIN_OF_A_SIGN) for edits in tried)


def _pays(draft: Draft, edits: tuple[Edit, ...], extra: int = 0) -> bool:
    gain = draft.gain(*edits)
    if gain <= -_LOSS_OF_A_LISTED_WORD:
        return False
    if _makes_a_listed_word(draft, edits):
        return True
    least = 0
    for edit in edits:
        kana = draft.text[edit.start]
        word, into = draft.word_at(edit.start)
        if word.raw_surface() == "かつて":  # The one common word that still has つて.
            return False
        if draft.text[edit.end : edit.end + 1] == "ふ" and into and word.part_of_speech()[4] == "五段-ワア行":
            return False  # たたかふ is たたかう, and no long o.
        usual, into_usual = draft.word_at(edit.start, *edits)
        if kana in _ONLY_INSIDE_WORDS and edit.text != "ほ" and not into_usual:
            return False
        is_listed_old = into > 0 and kana in "ひふへぢづ" and word.normalized_form() == usual.normalized_form()
        if kana == "つ" and word.part_of_speech()[4] == "五段-タ行" and _is_before_an_ending(draft, edit):
            least -= _LOSS_OF_A_LISTED_WORD  # 待つて is no modern Japanese, however common 待つ is.
            continue
        least += -_LOSS_OF_A_LISTED_WORD if is_listed_old else _LEAST_GAINS.get(kana, _LEAST_GAIN) + extra
    return gain > least


def _is_before_an_ending(draft: Draft, edit: Edit) -> bool:
    """The た of 持つた, but not that of 持つため."""
    return edit.end < len(draft.text) and draft.word_at(edit.end)[0].raw_surface() in _ENDINGS_AFTER_SMALL_TSU


def _makes_a_listed_word(draft: Draft, edits: tuple[Edit, ...]) -> bool:
    """SudachiDict has けふ and みづ as words of their own, but JumanDIC's editors list only きょう and みず."""
    if draft.text[edits[-1].start] not in "ふづぢ":
        return False
    old, into = draft.word_at(edits[-1].start)
    usual, _ = draft.word_at(edits[-1].start, *edits)
    if not into or into < edits[-1].start - edits[0].start or old.begin() != usual.begin():
        return False
    grown = sum(len(edit.text) - (edit.end - edit.start) for edit in edits)
    return usual.end() == old.end() + grown and is_checked(usual.raw_surface()) and not is_checked(old.raw_surface())


def _proposals(text: str, start: int, end: int) -> Iterator[Edit]:
    for match in _PROPOSED.finditer(text, start, end + 1):
        kana, at = match[0], match.start()
        if text[at + 1 : at + 2] in ("う", "ふ") and (long := _long_o(kana)):
            if kana == "は":  # 歌はう
                yield Edit(at, at + 1, "お")
            yield Edit(at, at + 1, long)
            if kana == "や" and at and text[at - 1] in I_ROW:
                yield Edit(at, at + 1, "ょ")
        if kana in _TODAY:
            yield Edit(at, at + 1, _TODAY[kana])


def _long_o(kana: str) -> str:
    """What is written before う today: さう is そう, and せう is しょう."""
    if kana in "けせてれ":
        return f"{in_row(kana, I_ROW)}ょ"
    return "お" if kana == "わ" else in_row(kana, O_ROW) if kana in "かがさざただなはばまやら" else ""


def _alone_and_in_pairs(proposals: list[Edit]) -> Iterator[tuple[Edit, ...]]:
    yield from ((edit,) for edit in proposals)
    pairs = (*pairwise(proposals), *zip(proposals, proposals[2:], strict=False))
    yield from (pair for pair in pairs if 0 < pair[1].start - pair[0].start <= _NEIGHBOURS)
