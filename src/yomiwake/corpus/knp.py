"""Reads annotated sentences from KNP and Juman++ files."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from yomiwake.annotation import Sentence, Word
from yomiwake.errors import InputError

SUFFIXES = (".knp", ".jumanpp", ".juman", ".jpp", ".jmn")

_MORPHEME = re.compile(r"([^ ]*) ([^ ]*) ([^ ]*) ([^ ]+) \d+ ([^ ]+) \d+ ([^ ]+) \d+ ([^ ]+) \d+(?: (.*))?")
_PHRASE = re.compile(r"[*+](?: \d+)?(?: -?\d+[DPAI](?: .*)?| <.*)?")
_ID = re.compile(r"S-ID: ?([^ ]+)")
_CUT = re.compile(r"括弧始:([^ ]+) 括弧終:([^ ]+) 括弧位置:(\d+)")
_CANONICAL = re.compile(r'"(?:[^"]* )?代表表記:([^ "]+)')
_ESCAPES = {"\\␣": " ", "\\t": "\t"}


class Cut(NamedTuple):
    """The brackets that were around a sentence, and the offset of the first in the sentence it was cut from."""

    opening: str
    closing: str
    offset: int


class Block(NamedTuple):
    """A sentence, with what its file says about it."""

    sentence: Sentence
    origin: str
    """The file and the line where the sentence starts."""
    cut: Cut | None


def files_in(root: Path, glob: str | None = None) -> list[Path]:
    """``root`` itself if it is a file, else the files under it that match ``glob`` or have a usual suffix."""
    if not root.exists():
        raise InputError(f"there is no {root}")
    if not root.is_dir():
        return [root]
    if glob and Path(glob).is_absolute():
        raise InputError(f"'{glob}' must be a glob inside {root}, such as '*.txt'")
    found = root.glob(glob) if glob else (path for path in root.rglob("*") if path.suffix.lower() in SUFFIXES)
    files = sorted(p for p in found if p.is_file() and not any(part[0] == "." for part in p.relative_to(root).parts))
    if not files:
        raise InputError(f"no file in {root} matches {glob or ', '.join(f'*{suffix}' for suffix in SUFFIXES)}")
    return files


def read_file(path: Path) -> list[Sentence]:
    """The sentences of one file, with no corpus or split. Their document is the file's name."""
    return [block.sentence for block in read_blocks(path)]


def read_blocks(path: Path) -> Iterator[Block]:
    words: list[Word] = []
    header, start = "", 0
    for number, line in enumerate(read_lines(path), 1):
        bare = line.strip(" \t")
        if not bare or _PHRASE.fullmatch(bare):
            continue
        start = start or number
        if bare == "EOS":
            if words:
                yield _block(path, start, header, words)
            words, header, start = [], "", 0
        elif match := _MORPHEME.fullmatch(line.rstrip(" \t")):
            words.append(_word(match))
        elif words and line.startswith("@ ") and (match := _MORPHEME.fullmatch(bare[2:])):
            words[-1] = _with_homograph(words[-1], _word(match))
        elif line.startswith("#") and not words:
            header += line + " "
        else:
            fault = "EOS is missing before this line" if _ID.search(line) else "not a line of KNP or Juman++"
            raise InputError(f"{path}:{number}: sentence {_id(path, start, header)}: {fault}: {line[:80]!r}")
    if words:
        raise InputError(f"{path}:{start}: sentence {_id(path, start, header)} has no EOS: is the file cut short?")


def read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: convert it first, for example with iconv") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def _id(path: Path, start: int, header: str) -> str:
    named = _ID.search(header)
    return named[1] if named else f"{path.stem}:{start}"


def _block(path: Path, start: int, header: str, words: list[Word]) -> Block:
    sentence = Sentence("", "", path.stem, _id(path, start, header), tuple(words))
    cut = _CUT.search(header)
    return Block(sentence, f"{path}:{start}", Cut(cut[1], cut[2], int(cut[3])) if cut else None)


def _word(match: re.Match[str]) -> Word:
    surface, reading, lemma = (_ESCAPES.get(field, field) for field in match.group(1, 2, 3))
    subpos, conj_type, conj_form = (None if tag == "*" else tag for tag in match.group(5, 6, 7))
    # A slash separates alternatives, unless it is the word's own.
    readings = (reading,) if reading == surface or not all(reading.split("/")) else tuple(reading.split("/"))
    canonical = _CANONICAL.match(match[8] or "")
    return Word(surface, readings, lemma, (canonical[1],) if canonical else (), match[4], subpos, conj_type, conj_form)


def _with_homograph(word: Word, other: Word) -> Word:
    """An ``@`` line is an analysis that was not ruled out. One with the same tags adds its labels to the word's."""
    if other._replace(readings=word.readings, canonicals=word.canonicals) != word:
        return word
    return word._replace(
        readings=tuple(dict.fromkeys(word.readings + other.readings)),
        canonicals=tuple(dict.fromkeys(word.canonicals + other.canonicals)),
    )
