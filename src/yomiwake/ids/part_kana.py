"""The listed nouns that a mix of kanji and hiragana may spell: 週あけ is 週明け, and 係り官 is 係官."""

import re
from collections.abc import Iterator
from functools import lru_cache

from yomiwake.ids.variants import Form
from yomiwake.lexicon.conjugation import inflect
from yomiwake.lexicon.sudachi import listed_words
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.fit import unvoiced
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.patterns import A_KANJI

_KANA_FIRST = re.compile(f"([ぁ-ゖ]+)({A_KANJI}.*)")
_KANA_LAST = re.compile(f"(.*{A_KANJI})([ぁ-ゖ]+)")
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_KANJI_RUN = re.compile(f"{A_KANJI}+")
_CONTINUATIVE = "基本連用形"
_LONGEST_OKURIGANA = 2


def noun_spelled_by(spelling: str) -> Form | None:
    """``None`` unless SudachiDict lists exactly one such noun."""
    if not _HIRAGANA.search(spelling):
        return None
    shape = _KANJI_RUN.sub(".+", re.escape(to_hiragana(spelling)))
    found = {
        Form(word.normalized_form(), reading)
        for usual, before, after in _in_kanji(spelling)
        for word in listed_words(usual)
        if word.part_of_speech()[1] == "普通名詞"
        and re.fullmatch(shape, reading := to_hiragana(word.reading_form()))
        and reading.startswith(before)
        and reading.endswith(after)
    }
    return min(found) if len({form.spelling for form in found}) == 1 else None


def _in_kanji(spelling: str) -> Iterator[tuple[str, str, str]]:
    """Each spelling that it may stand for, with how the reading of that must start and end."""
    if match := _KANA_FIRST.fullmatch(spelling):
        kana, rest = match.groups()
        yield from ((word + rest, kana, "") for word in words_read(kana))
        return
    if match := _KANA_LAST.fullmatch(spelling):
        head, tail = match.groups()
        for okurigana in range(min(_LONGEST_OKURIGANA, len(tail) - 2) + 1):
            kana = tail[okurigana:]
            yield from ((head + tail[:okurigana] + word, "", kana) for word in words_read(unvoiced(kana)))
    if len(bare := _HIRAGANA.sub("", spelling)) > 1:
        yield bare, "", match[2] if match else ""


@lru_cache(maxsize=1 << 13)
def words_read(kana: str) -> frozenset[str]:
    """The spellings with kanji of the nouns, affixes and continuative verbs that are read so."""
    spellings = set()
    for entry in jumandic_table().lookup(kana):
        usual = (entry.canonical or "").partition("/")[0]
        if entry.conj_type is None:
            spellings.add(usual)
        elif entry.conj_form == _CONTINUATIVE and entry.pos == "動詞":
            spellings.add(inflect(usual, entry.conj_type).get(_CONTINUATIVE, ""))
    return frozenset(filter(has_kanji, spellings))
