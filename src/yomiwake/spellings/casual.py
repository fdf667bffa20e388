"""Speech as people write it: drawn out (長ーい), fused (うるせえ) or clipped (安っ, ありがと)."""

import re
from functools import lru_cache

from yomiwake.lexicon.conjugation import PLAIN
from yomiwake.lexicon.sudachi import listed_words
from yomiwake.lexicon.table import jumandic_table
from yomiwake.spellings.checked import is_checked
from yomiwake.spellings.draft import Draft, Edit
from yomiwake.spellings.rows import A_ROW, E_ROW, O_ROW, U_ROW, VOWELS, in_row
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.patterns import A_KANJI, A_KANJI_OR_HIRAGANA, A_LETTER

_MARKS = "ー〜ぁぃぅぇぉ"
_DRAWN_OUT = re.compile(f"[{_MARKS}](?<={A_KANJI_OR_HIRAGANA}.)[{_MARKS}]*+")
_REPEATED_VOWEL = re.compile(f"([あいうえお])\\1\\1++(?!{A_KANJI_OR_HIRAGANA})")
_FUSED = re.compile(
    f"[えぇーぃ〜い](?:(?<=[{E_ROW}][えぇー〜])|(?<={A_KANJI}[えぇ])|(?<=[ちみり][ぃー〜])|(?<=[あさわだねぬずき][ちみり]い))[えぇぃー〜]*+"
)
_FUSED_KATAKANA = re.compile("(?<![ァ-ー])[ァ-ヶ]{1,3}[ケゲセゼテデネベメレ][ーェエ]++(?![ァ-ー])")
_CLIPPED = re.compile(f"[っッー〜](?<={A_KANJI_OR_HIRAGANA}.)[ー〜]*+[っッ]*+(?<=[っッ])(?!{A_LETTER})")
_GREETING = re.compile("[とよわ](?:(?<=りがと)|(?<=めでと)|(?<=おはよ)|(?<=にちわ)|(?<=ばんわ))(?![うぅおぉ])")

_LENGTHENED = {"あ": "あ", "い": "い", "う": "う", "え": "いえ", "お": "うお"}
"""How a long vowel is usually written after a kana with each vowel."""
_FULL_SIZE = dict(zip("ぁぃぅぇぉ", "あいうえお", strict=True))
_NOT_DRAWN_OUT = ("助詞", "補助記号", "記号")
_LONGEST_RUN = 200
_GAIN_OVER_A_LISTED_WORD = 2500
_TOLERATED_LOSS = 2000
"""SudachiDict lists some casual forms, at about the cost of the usual ones."""


def respell_fused(draft: Draft) -> None:
    """The あい, おい or うい that ends an adjective fuses into a long え or い: たけえ, すげえ, さみい, 帰りてー."""
    text = draft.text
    for match in _FUSED.finditer(text):
        start, end = match.span()
        before = text[start - 1]
        if end - start > _LONGEST_RUN or draft.is_edited(start - 1, end):
            continue
        edits: list[tuple[Edit, ...]]
        if has_kanji(before):
            options = [Edit(start, end, "い")] if _is_adjective(f"{before}い") and not is_checked(f"{before}え") else []
            edits = [(edit,) for edit in options]
        else:
            kana = [in_row(before, row) for row in ((A_ROW, O_ROW, U_ROW) if before in E_ROW else (U_ROW,))]
            kana += ["や", "よ", "わ"] if before == "え" else []  # はえー, つえー, こえー
            edits = [(Edit(start - 1, start, each), Edit(start, end, "い")) for each in kana if each]
            if start > 1 and has_kanji(text[start - 2]) and _is_adjective(f"{text[start - 2]}い"):  # 凄げえ
                edits.append((Edit(start - 1, end, "い"),))
        rated = [(draft.gain(*each), each) for each in edits if _ends_an_adjective(draft, each)]
        if not rated:
            continue
        gain, best = max(rated)
        least = _GAIN_OVER_A_LISTED_WORD if _is_in_listed_word(draft, start) else -_TOLERATED_LOSS
        if gain > least and not _may_be_particle(draft, start, best, gain):
            draft.apply(*best)


def _may_be_particle(draft: Draft, offset: int, edits: tuple[Edit, ...], gain: int) -> bool:
    """The ねえ of 困るねえ is no ない, and the てー of 見てー is a request, though that of 帰りてー cannot be."""
    word, _ = draft.word_at(edits[-1].start, *edits)
    if word.raw_surface() not in ("ない", "たい"):
        return False
    if offset < 2:
        return True
    before, _ = draft.word_at(offset - 2, *edits)
    pos, subpos, *_, conj_type, conj_form = before.part_of_speech()
    if word.raw_surface() == "たい":
        takes_te = not conj_type.startswith("五段") or conj_type == "五段-サ行" or "音便" in conj_form
        return takes_te and draft.text[offset] != "え"
    if conj_form.startswith(("未然形", "連用形")) or before.raw_surface() in ("じゃ", "しか"):
        return False
    return gain <= 0 or pos != "助詞" or subpos == "終助詞" or before.raw_surface() not in ("は", "も", "が")


def respell_fused_katakana(draft: Draft) -> None:
    for match in _FUSED_KATAKANA.finditer(draft.text) if "ー" in draft.text or "ェ" in draft.text else ():
        if len(match[0]) <= _LONGEST_RUN and (adjective := _unfused(match[0])):
            draft.apply(Edit(*match.span(), adjective))


@lru_cache(maxsize=4096)
def _unfused(katakana: str) -> str | None:
    """スゲー is すごい, but ボレー is a word of its own."""
    stem = to_hiragana(katakana.rstrip("ーェエ"))
    if is_checked(katakana):
        return None
    options = (f"{stem[:-1]}{in_row(stem[-1], row)}い" for row in (A_ROW, O_ROW))
    return next((each for each in options if _is_adjective(each) and not _is_loanword(katakana)), None)


def _is_loanword(katakana: str) -> bool:
    return any(word.part_of_speech()[0] == "名詞" for word in listed_words(katakana))


def respell_drawn_out(draft: Draft) -> None:
    """A mark within a word goes (長ーい), or stands for a vowel (楽しー). One after a particle stays."""
    for match in _DRAWN_OUT.finditer(draft.text):
        start, end = match.span()
        if end - start > _LONGEST_RUN or draft.is_edited(start, end) or _is_in_listed_word(draft, start):
            continue
        edits = [Edit(start, end, each) for each in _fillings(draft.text[start - 1], match[0][0])]
        if edits and _makes_a_word(draft, best := max(edits, key=draft.gain)):
            draft.apply(best)
    for match in _REPEATED_VOWEL.finditer(draft.text):
        start, end = match.span()
        if end - start <= _LONGEST_RUN and not draft.is_edited(start, end):
            draft.apply(max((Edit(start + kept, end, "") for kept in (1, 2)), key=draft.gain))


def _fillings(before: str, mark: str) -> list[str]:
    """What the marks after a character may stand for."""
    if has_kanji(before):
        return ["", "い"] if _is_adjective(f"{before}い") else [""]
    vowel = VOWELS.get(before, "")
    if mark in _FULL_SIZE and _FULL_SIZE[mark] != vowel:  # ふぁ is a syllable, and 寒ぃ or おはよぅ only looks small.
        return [_FULL_SIZE[mark]] if mark in "ぃぅ" else []
    return ["", *_LENGTHENED.get(vowel, "")]


def _makes_a_word(draft: Draft, edit: Edit) -> bool:
    """Almost any kana spell some noun, and a dash between two words is no part of either (月〜金)."""
    word, into = draft.word_at(edit.start - 1, edit)
    surface, pos = word.raw_surface(), word.part_of_speech()[0]
    if word.is_oov() or pos in _NOT_DRAWN_OUT:
        return False
    if len(surface) <= into + 1:  # The mark follows the word.
        return pos in ("感動詞", "形容詞") and len(surface) > 2 and draft.text[edit.start] != "〜"
    if pos not in ("名詞", "接尾辞") and (len(surface) > 2 or pos != "動詞" or surface == "いう"):
        return True
    in_kana = not has_kanji(draft.text[edit.start - 1]) and draft.text[edit.start] != "〜"
    return in_kana and len(surface) > 2 and is_checked(surface)


def respell_clipped(draft: Draft) -> None:
    text = draft.text
    for match in _CLIPPED.finditer(text):
        edit = Edit(*match.span(), "い")
        if len(match[0]) > _LONGEST_RUN or draft.is_edited(edit.start, edit.end):
            continue
        if _ends_an_adjective(draft, (edit,), auxiliaries=False):
            adjective = draft.word_at(edit.start, edit)[0].raw_surface()
            if has_kanji(adjective) or len(adjective) > 2:  # よっ and こっ are no よい and こい.
                draft.apply(edit)


def respell_greetings(draft: Draft) -> None:
    """A greeting may lose its last う (おめでと), or be spelled as it is said (こんばんわ)."""
    for match in _GREETING.finditer(draft.text):
        at = match.start()
        edit = Edit(at, at + 1, "は" if match[0] == "わ" else f"{match[0]}う")
        if draft.cells[at + 1 : at + 2] != ["う"]:
            word, into = draft.word_at(at, edit)
            if word.part_of_speech()[0] == "感動詞" and into >= 2 and word.raw_surface().endswith(edit.text):
                draft.apply(edit)


def _ends_an_adjective(draft: Draft, edits: tuple[Edit, ...], *, auxiliaries: bool = True) -> bool:
    word, into = draft.word_at(edits[-1].start, *edits)
    if not into or len(word.raw_surface()) != into + 1:
        return False
    conj_type = word.part_of_speech()[4]
    return (
        conj_type == "形容詞"
        or (auxiliaries and conj_type in ("助動詞-タイ", "助動詞-ナイ"))
        or (auxiliaries and word.raw_surface() == "みたい")
    )


def _is_in_listed_word(draft: Draft, offset: int) -> bool:
    """Whether the character belongs to a word that is spelled so, such as らーめん, てめえ or ずーっと."""
    word, into = draft.word_at(offset)
    surface, pos = word.raw_surface(), word.part_of_speech()[0]
    if word.is_oov() or pos in ("助詞", "助動詞", "補助記号", "記号", "形容詞"):
        return False
    if not into:
        return len(surface) > 1 and surface[0] in "えい" and pos != "感動詞"
    if word.part_of_speech()[1] == "固有名詞" and len(surface) > 3:
        return True
    return is_checked(surface) or (pos in ("名詞", "代名詞") and word.normalized_form() != surface and len(surface) > 2)


@lru_cache(maxsize=8192)
def _is_adjective(surface: str) -> bool:
    return any(entry.pos == "形容詞" and entry.conj_form == PLAIN for entry in jumandic_table().lookup(surface))
