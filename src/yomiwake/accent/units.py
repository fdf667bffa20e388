"""Match our words with haqumei's. Our reading always stands, and haqumei's word counts only where it sounds alike."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from yomiwake.accent.entries import Entry, Ruled, look_up, parse, sound_alike
from yomiwake.accent.pieces import Piece
from yomiwake.lexicon.user.accent import accent_of
from yomiwake.speech.parts import Kind
from yomiwake.text.kana import to_hiragana

_USER_TAGS = {
    "動詞": ("動詞", "自立", "*", "*"),
    "形容詞": ("形容詞", "自立", "*", "*"),
    "副詞": ("副詞", "一般", "*", "*"),
    "接尾辞": ("名詞", "接尾", "一般", "*"),
}


class Unit(NamedTuple):
    """What lies within one word of ours and one of haqumei's. An accent phrase is a row of whole units."""

    piece: Piece
    morae: tuple[str, ...]
    spelling: str
    ruled: Ruled
    in_entry: int
    """How many morae of the entry come before it."""
    in_piece: int
    rules_hold: bool
    """Whether the phrase of ``ruled`` was made for this sentence as we read it."""
    mark: str
    """The break that follows, if any."""


def units_of(sentences: Sequence[Sequence[Piece]]) -> list[list[Unit]]:
    parses = [parse("".join([piece.spelling + piece.mark for piece in pieces])) for pieces in sentences]
    return list(map(_matched, sentences, parses))


def _matched(pieces: Sequence[Piece], words: list[Ruled]) -> list[Unit]:
    offsets = list(accumulate([len(piece.spelling) + len(piece.mark) for piece in pieces], initial=0))
    places = list(accumulate([len(piece.morae) for piece in pieces], initial=0))
    owners, misread_phrases = _owners(words, pieces, offsets, places)
    units = []
    for piece, offset, first, stop in zip(pieces, offsets, places, places[1:], strict=False):
        own = owners[first:stop]
        in_sentence = None not in own and user_accent(piece) is None
        if not in_sentence:
            own, offset = [(word, at) for word in _words_alone(piece) for at in range(len(word.entry.morae))], 0
        in_piece = 0
        while in_piece < len(own):
            word, in_entry = own[in_piece]  # type: ignore[misc]
            morae = piece.morae[in_piece : in_piece + len(word.entry.morae) - in_entry]
            spelling = piece.spelling[max(word.start - offset, 0) : word.end - offset] or "".join(morae)
            rules_hold = in_sentence and word.phrase not in misread_phrases
            mark = piece.mark if in_piece + len(morae) == len(own) else ""
            units.append(Unit(piece, morae, spelling, word, in_entry, in_piece, rules_hold, mark))
            in_piece += len(morae)
    return units


def user_accent(piece: Piece) -> int | None:
    """The accent that a user dictionary gives the word."""
    accent = accent_of(piece.said.word.semantics) if piece.said.kind is Kind.FIXED else None
    return None if accent is None else min(accent, len(piece.morae))


def _owners(
    words: list[Ruled], pieces: Sequence[Piece], offsets: list[int], places: list[int]
) -> tuple[list[tuple[Ruled, int] | None], set[int]]:
    """For each of our morae, haqumei's word and the place in it; and the phrases in which haqumei reads otherwise.

    Each piece starts at one of the ``offsets`` in the text, and at one of the ``places`` among the morae.
    """
    morae = tuple([mora for piece in pieces for mora in piece.morae])
    place_at = dict(zip(offsets, places, strict=True))
    owners: list[tuple[Ruled, int] | None] = [None] * len(morae)
    misread_phrases = set()
    place: int | None = 0
    for word in words:
        place, length = place_at.get(word.start, place), len(word.entry.morae)
        ends_right = place is not None and place_at.get(word.end, place + length) == place + length
        if place is not None and ends_right and sound_alike(word.entry.morae, morae[place : place + length]):
            owners[place : place + length] = [(word, at) for at in range(length)]
            place += length
        else:
            misread_phrases.add(word.phrase)
            place = None
    return owners, misread_phrases


def _words_alone(piece: Piece) -> list[Ruled]:
    word = piece.said.word
    if (accent := user_accent(piece)) is not None:
        entry = Entry(piece.morae, accent, word.lemma)
        return [Ruled(entry._replace(tags=_USER_TAGS.get(word.pos, entry.tags)), 0, len(piece.spelling), 0, 0, accent)]
    kana = word.reading if piece.spelling == word.surface else "".join(piece.morae)
    return look_up(piece.spelling, to_hiragana(kana), piece.morae)
