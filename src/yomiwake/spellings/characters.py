"""Old kanji and iteration marks."""

import re
from functools import lru_cache

from yomiwake.lexicon.sudachi import listed_readings, listed_words
from yomiwake.lexicon.table import jumandic_table
from yomiwake.spellings.draft import Draft, Edit
from yomiwake.text.fit import voiced, write_out
from yomiwake.text.kana import has_kanji, is_kana
from yomiwake.text.old_kanji import old_kanji, usual_forms, with_usual_kanji
from yomiwake.text.patterns import A_KANJI

_KANA_MARK = re.compile("[ゝゞヽヾ]")
_KANJI_MARKS = re.compile(f"々(?<={A_KANJI}々)々*")
_LONG_MARK = re.compile("[〳〴]\u3099?〵|[〱〲]")
_VOICED_LONG_MARK = re.compile("[〴〲\u3099]")
_TYPED_LONG_MARK = re.compile(f"／(?<=(?:[ぁ-ゞァ-ヾ]|{A_KANJI}){{2}}／)″?＼")
_LONG_MARK_PARTS = str.maketrans("／″＼", "〳\u3099〵")
_LONGEST_REPEATED = 4


def respell_old_kanji(draft: Draft) -> None:
    """A word stays as it is where the dictionary knows it only so, as with some names."""
    found = [match.start() for match in old_kanji().finditer(draft.text)]
    edits = [Edit(at, at + 1, usual_forms()[draft.text[at]]) for at in found if not _needs_old_kanji(draft, at)]
    if edits:
        draft.apply(*edits)
        draft.text = "".join(draft.cells)


def _needs_old_kanji(draft: Draft, offset: int) -> bool:
    word, _ = draft.word_at(offset)
    written = word.raw_surface()
    usual = with_usual_kanji(written)
    if len(written) < 2:
        return False
    if _is_listed(written) and not _is_listed(usual):
        return True
    is_common = any(each.part_of_speech()[1] == "普通名詞" for each in listed_words(usual))
    is_name = word.part_of_speech()[1] == "固有名詞" and not is_common
    return is_name and not set(listed_readings(written)) <= set(listed_readings(usual))


def respell_kana_marks(draft: Draft) -> None:
    """たゞ becomes ただ."""
    if not _KANA_MARK.search(draft.text):
        return
    written_out = write_out(draft.text)
    for match in _KANA_MARK.finditer(draft.text):
        at = match.start()
        if not jumandic_table().lookup(draft.text[max(at - 2, 0) : at + 1]):  # いすゞ
            draft.apply(Edit(at, at + 1, written_out[at]))
    draft.text = "".join(draft.cells)


def respell_kanji_marks(draft: Draft) -> None:
    """一歩々々 becomes 一歩一歩, and 民主々義 becomes 民主主義. A word that is listed with its mark stays whole."""
    for match in _KANJI_MARKS.finditer(draft.text):
        start, end = match.span()
        if end - start == 1 and _is_listed(draft.text[start - 1 : end]):
            continue
        word, into = draft.word_at(start)
        repeated = draft.text[max(2 * start - end, 0) : start]
        is_listed = into and not word.is_oov() and len(word.raw_surface()) - into >= end - start
        if end - start > 1 and listed_readings(repeated * 2):  # Models know 一人一人 better than 一人々々.
            is_listed = False
        if not is_listed and len(repeated) == end - start and _makes_words(repeated, draft.text[end : end + 1]):
            draft.apply(*(Edit(at, at + 1, kanji) for at, kanji in enumerate(repeated, start)))
        else:
            draft.join(start - 1, end)


def _makes_words(repeated: str, following: str) -> bool:
    """One kanji is repeated within a word (染々), unless it starts the next: 会社々長."""
    if len(repeated) > 1:
        return all(map(has_kanji, repeated))
    return bool(listed_readings(repeated * 2)) or (has_kanji(following) and _is_listed(repeated + following))


@lru_cache(maxsize=4096)
def _is_listed(surface: str) -> bool:
    return bool(jumandic_table().lookup(surface))


def with_long_marks(text: str) -> str:
    """Aozora Bunko types 〳〵 as ／＼, and 〴〵 as ／″＼. The text keeps its length."""
    return _TYPED_LONG_MARK.sub(lambda match: match[0].translate(_LONG_MARK_PARTS), text) if "＼" in text else text


def respell_long_marks(draft: Draft) -> None:
    """The mark of vertical writing repeats two to four characters: いろ〳〵 becomes いろいろ."""
    for match in _LONG_MARK.finditer(draft.text):
        start, end = match.span()
        lengths = range(2, min(_LONGEST_REPEATED, start) + 1)
        options = ["".join(draft.cells[start - length : start]) for length in lengths]
        options = [each for each in options if each and all(is_kana(part) or has_kanji(part) for part in each)]
        if options:
            repeat = voiced if _VOICED_LONG_MARK.search(match[0]) else str
            listed = [each for each in options if listed_readings(each + repeat(each))]
            draft.apply(Edit(start, end, repeat((listed or options)[0])))
