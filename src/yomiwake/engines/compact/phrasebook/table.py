"""The phrasebook's listings: packed small for a bundle, and compiled into arrays for matching."""

import lzma
from collections.abc import Iterable, Iterator
from copy import copy
from enum import IntEnum
from functools import partial
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from yomiwake.engines.compact.hashing import sound_sums
from yomiwake.lexicon.trie import build_trie
from yomiwake.support.arrays import code_points, offsets_of
from yomiwake.support.cache import Arrays, cached_arrays
from yomiwake.text.kana import has_kanji, to_hiragana

NO_PHRASE = -1
WELL_KNOWN = 3
"""So many bearers make a name well known."""
MOST_BEARERS = 9
"""A packed listing has one digit for them."""


class Commonness(IntEnum):
    """How JMdict rates one reading of one spelling."""

    UNLISTED = 0
    RARE = 1
    """Archaic, obscure or irregular."""
    SECONDARY = 2
    """Not the first reading of its entry, a second spelling in two kanji, or a word that is usually written in kana."""
    ORDINARY = 3
    COMMON = 4
    """In a list of newspapers' words."""
    BASIC = 5
    """In a list of ten thousand basic words."""


class Shape(IntEnum):
    """What was listed, which tells how easily it matches by chance. All but a ``WORD`` are *phrases*."""

    WORD = 0
    """One kanji with its okurigana, such as 行った, or a surname or given name."""
    WITH_KANA = 1
    """One or two kanji together, and otherwise hiragana: その方, お金, 今日は."""
    TWO_KANJI = 2
    """Those two and no more: 人気."""
    LONG = 3
    """Any other: 一夜干し, 手を入れた, バネ秤."""
    FULL_NAME = 4


class Listing(NamedTuple):
    """One reading of one inflected form."""

    surface: str
    pieces: tuple[str, ...]
    """The reading of each character. Kanji that share one give it to the first: 大人 has おとな and nothing."""
    commonness: int
    shape: int
    bearers: int = 0
    """How many well-known people have this surname or given name."""

    @property
    def reading(self) -> str:
        return "".join(self.pieces)


def pack_listings(listings: Iterable[Listing]) -> bytes:
    """A line for each, such as ``330 一いち 夜や 干ぼ し``. Kana that are read as written stand alone."""
    lines = (
        f"{each.commonness:d}{each.shape:d}{min(each.bearers, MOST_BEARERS)} "
        + " ".join(map(_packed_character, each.surface, each.pieces))
        for each in sorted(listings)
    )
    return lzma.compress("\n".join(lines).encode("utf-16-le"), preset=6)


def unpack_listings(packed: bytes) -> Iterator[Listing]:
    """In the order of their surfaces."""
    for line in lzma.decompress(packed).decode("utf-16-le").splitlines() if packed else ():
        digits, *characters = line.split(" ")
        pieces = tuple([each[1:] or ("" if has_kanji(each) else to_hiragana(each)) for each in characters])
        yield Listing("".join([each[0] for each in characters]), pieces, *map(int, digits))


def listings_by_surface(packed: bytes) -> dict[str, list[Listing]]:
    return {surface: list(group) for surface, group in groupby(unpack_listings(packed), lambda each: each.surface)}


def _packed_character(character: str, piece: str) -> str:
    return character if piece == to_hiragana(character) else character + piece


class Phrasebook:
    """A *node* of the trie is a surface, and a *row* is a listing."""

    def __init__(self, packed: bytes = b"") -> None:
        arrays = cached_arrays("phrasebook", partial(_compile, packed), packed) if packed else _compile(packed)
        self.edges, self.first_row, self.last_row = arrays["edges"], arrays["first_row"], arrays["last_row"]
        """The rows of a node are ``first_row[node]:last_row[node]``."""
        self.phrase, self.is_doubtful = arrays["phrase"], arrays["is_doubtful"]
        """By node: the row of its commonest reading or ``NO_PHRASE``, and whether that one ``_is_doubtful``."""
        self.sounds, self.commonness = arrays["sounds"], arrays["commonness"]
        self.shapes, self.bearers = arrays["shapes"], arrays["bearers"]
        self.first_piece, self.pieces = arrays["first_piece"], arrays["pieces"]
        """The characters of a row have ``pieces[first_piece[row]:]``, which are indices of ``piece_texts``."""
        self.piece_texts = arrays["piece_texts"].tobytes().decode().split("\n")
        self.piece_lengths = np.array(list(map(len, self.piece_texts)))

    def without_uncommon_phrases(self) -> Self:
        """A copy that lacks them, with which training shows the model compounds that nothing lists."""
        is_hidden = (self.phrase != NO_PHRASE) & (self.commonness[self.phrase] < Commonness.COMMON)
        rest = copy(self)
        rest.phrase = np.where(is_hidden, NO_PHRASE, self.phrase)
        rest.last_row = np.where(is_hidden, self.first_row, self.last_row)
        return rest


def _compile(packed: bytes) -> Arrays:
    surfaces, counts, phrases, is_doubtful = [], [], [], []
    readings: list[str] = []
    traits, pieces, piece_numbers = bytearray(), [], {"": 0}
    for surface, group in groupby(unpack_listings(packed), lambda listing: listing.surface):
        listings = sorted(group, key=lambda each: (-each.commonness, each.shape == Shape.WORD))
        best, *others = listings
        surfaces.append(surface)
        counts.append(len(listings))
        phrases.append(len(readings) if _is_phrase(best, others) else NO_PHRASE)
        is_doubtful.append(_is_doubtful(best, others))
        for each in listings:
            readings.append(each.reading)
            traits.extend((each.commonness, each.shape, each.bearers, len(surface)))
            pieces += [piece_numbers.setdefault(piece, len(piece_numbers)) for piece in each.pieces]
    edges, nodes = build_trie(surfaces)
    rows, (commonness, shapes, bearers, lengths) = offsets_of(counts), np.array(traits, np.uint8).reshape(-1, 4).T

    def by_node(values: Iterable[int], dtype: type, default: int = 0) -> np.ndarray:
        array: np.ndarray = np.full(len(edges), default, dtype)
        array[nodes] = values
        return array

    return {
        "edges": edges,
        "first_row": by_node(rows[:-1], np.int32),
        "last_row": by_node(rows[1:], np.int32),
        "phrase": by_node(phrases, np.int32, NO_PHRASE),
        "is_doubtful": by_node(is_doubtful, np.bool_),
        "sounds": np.diff(sound_sums(code_points("".join(readings)))[offsets_of(list(map(len, readings)))]),
        "commonness": commonness,
        "shapes": shapes,
        "bearers": bearers,
        "first_piece": offsets_of(lengths).astype(np.int32),
        "pieces": np.array(pieces, np.min_scalar_type(len(piece_numbers))),
        "piece_texts": np.frombuffer("\n".join(piece_numbers).encode(), np.uint8),
    }


def _is_phrase(best: Listing, others: list[Listing]) -> bool:
    """Not if another reading is as common, or is a well-known name beside an uncommon word, as in 明智."""
    is_tied = any(each.commonness == best.commonness and each.shape != Shape.WORD for each in others)
    is_a_name = best.commonness < Commonness.COMMON and any(each.bearers >= WELL_KNOWN for each in others)
    return best.shape != Shape.WORD and not is_tied and not is_a_name


def _is_doubtful(best: Listing, others: list[Listing]) -> bool:
    """Whether another reading is in use too, or the phrase is short and unusual, and so often matches by chance."""
    is_unusual = best.shape in (Shape.WITH_KANA, Shape.TWO_KANJI) and best.commonness < Commonness.ORDINARY
    return is_unusual or any(each.commonness > Commonness.RARE or each.bearers > 1 for each in others)


NO_PHRASEBOOK = Phrasebook()
