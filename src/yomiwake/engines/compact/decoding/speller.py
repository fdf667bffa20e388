"""Generates the reading of a word that no dictionary lists, one character at a time."""

from collections.abc import Mapping

from yomiwake.lexicon.sudachi import listed_readings
from yomiwake.text.kana import has_kanji, to_hiragana

_LONGEST_STEM = 12


def contexts(word: str, index: int) -> tuple[str, ...]:
    """The keys under which the reading of one kanji is looked up, most specific first."""
    character, before, after = word[index], word[index - 1 : index], word[index + 1 : index + 2]
    left, right = ("K" if has_kanji(side) else "k" if side else "-" for side in (before, after))
    return f"{character}{left}{after}", f"{character}{left}{right}", f"{character} {'K' in (left, right):d}", character


class Speller:
    def __init__(self, pieces: Mapping[str, str]) -> None:
        self._pieces = pieces

    def read(self, word: str) -> str:
        """The reading in hiragana. Letters, digits, symbols and any kanji that cannot be read stay as they are."""
        if not has_kanji(word):
            return to_hiragana(word)
        if listed := _listed_reading(word) or _reading_by_stem(word):
            return listed
        pieces: list[str] = []
        for index, character in enumerate(word):
            if character == "々" and pieces:
                pieces.append(pieces[-1])
            elif has_kanji(character):
                options = filter(None, map(self._pieces.get, contexts(word, index)))
                may_double = has_kanji(word[index + 1 : index + 2])
                known = next((piece for piece in options if may_double or piece[-1] != "っ"), None)
                pieces.append(known or _listed_reading(character) or character)
            else:
                pieces.append(to_hiragana(character))
        return "".join(pieces)


def _reading_by_stem(word: str) -> str | None:
    """Sudachi lists 爽やか, but not 爽やかだった. A lone kanji is no stem, since its okurigana decide its reading."""
    for end in range(min(len(word) - 1, _LONGEST_STEM), 1, -1):
        if has_kanji(word[end:]):
            break
        if listed := _listed_reading(word[:end]):
            return listed + to_hiragana(word[end:])
    return None


def _listed_reading(word: str) -> str | None:
    return next(iter(listed_readings(word)), None)
