"""Lines of text from a stream of bytes, as soon as they arrive."""

import codecs
from collections.abc import Iterable, Iterator

from yomiwake.errors import InputError

MAX_CHARACTERS = 2_000_000
"""The most characters in one line, or in one text given to the analyser."""


def decode_blocks(blocks: Iterable[bytes], name: str, encoding: str, option: str = "--encoding") -> Iterator[str]:
    """Decode a stream and drop its BOM. Everything before an undecodable byte is yielded before the error."""
    try:
        "".encode(encoding)  # Unlike the look-up below, this refuses codecs such as zlib that are not for text.
        decoder = codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise InputError(f"{option}: unknown encoding '{encoding}'; usual ones are utf-8, cp932 and euc-jp") from None
    line, started = 1, False
    try:
        for text in _decode(blocks, decoder):
            yield text if started else text.removeprefix("\ufeff")
            line += text.count("\n")
            started = started or bool(text)
    except UnicodeError:
        raise InputError(
            f"{name}, line {line}: the bytes are not valid {encoding}. Name the encoding with {option}: "
            "Japanese Windows and Excel save cp932, or utf-16 for 'Unicode text'"
        ) from None


def _decode(blocks: Iterable[bytes], decoder: codecs.IncrementalDecoder) -> Iterator[str]:
    for block in blocks:
        state = decoder.getstate()
        try:
            yield decoder.decode(block)
        except UnicodeError:
            decoder.setstate(state)
            good: list[str] = []
            try:
                good.extend(decoder.decode(block[at : at + 1]) for at in range(len(block)))
            finally:
                yield "".join(good)
            raise
    yield decoder.decode(b"", final=True)


def split_lines(texts: Iterable[str], name: str) -> Iterator[list[str]]:
    """Yield the lines that each block of text completes. Only LF and CRLF end a line."""
    unfinished: list[str] = []
    length, count = 0, 0
    for text in texts:
        first, *others = text.split("\n")
        unfinished.append(first)
        length += len(first)
        if length - "".join(unfinished[-2:]).endswith("\r") > MAX_CHARACTERS:
            raise InputError(f"{name}, line {count + 1}: longer than the limit of {MAX_CHARACTERS:,} characters")
        if others:
            lines = ["".join(unfinished), *others[:-1]]
            unfinished, length, count = [others[-1]], len(others[-1]), count + len(lines)
            yield [line.removesuffix("\r") for line in lines]
    if length:
        yield ["".join(unfinished)]
