"""``yomiwake analyze``: answer each line as soon as it arrives, and batch whatever is waiting."""

import argparse
import errno
import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from importlib import import_module
from itertools import count
from pathlib import Path

from yomiwake.analysis import Analysis
from yomiwake.cli.options import add_analyzer_options, analyzer_settings
from yomiwake.errors import InputError
from yomiwake.formats import FORMATS
from yomiwake.formats.jumanpp import COMMENT
from yomiwake.text.lines import decode_blocks, split_lines

_BLOCK_BYTES = 42_000
"""About one batch of Japanese in UTF-8."""
_PROGRESS_DELAY = 2
_HANDSHAKE_SECONDS = 8
"""rhoknp sends an empty line first, and gives up on any line after ten seconds."""
_STANDARD_INPUT = "-"


def configure(parser: argparse.ArgumentParser) -> None:
    formats = "; ".join(f"{name}: {summary}" for name, summary in FORMATS.items())
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="text files, one text a line (default, or -: standard input)")
    add("-f", "--format", choices=FORMATS, default="table", metavar="FORMAT", help=f"{formats} (default: table)")
    add("--encoding", default="utf-8", help="of the input, such as cp932; the output is always UTF-8 (default: utf-8)")
    add("--alternatives", type=int, default=0, metavar="N", help="give up to N other analyses of each word")
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    started = time.monotonic()
    names = args.files or [_STANDARD_INPUT]
    for name in names:
        if name != _STANDARD_INPUT and not Path(name).exists():
            hint = "" if name.isascii() else ". To analyse a text itself, pipe it in: echo TEXT | yomiwake analyze"
            raise InputError(f"{name}: {os.strerror(errno.ENOENT)}{hint}")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its pool slows the start, and competes with the model's.
    from yomiwake.analyzer import Analyzer  # This imports NumPy, which reads the setting above.

    analyzer = Analyzer(args.model, **analyzer_settings(args))
    encode = _encoder(args.format)
    comment = COMMENT if args.format == "jumanpp" else ()
    output = sys.stdout.buffer
    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(200_000)  # Results are many small objects without cycles.
        if args.format == "jumanpp":
            _load_until(started + _HANDSHAKE_SECONDS, lambda: analyzer.analyze("あ"))
        advance = _progress(names, stack)
        for name in names:
            label = "standard input" if name == _STANDARD_INPUT else name
            for lines in split_lines(decode_blocks(_blocks(name, advance), label, args.encoding), label):
                texts = [line for line in lines if not line.startswith(comment)]
                analyses = analyzer.analyze_many(texts, alternatives=args.alternatives)
                parts = [f"{line}\n".encode() if line.startswith(comment) else encode(next(analyses)) for line in lines]
                output.write(b"".join(parts))
                output.flush()
    return 0


def _load_until(deadline: float, load: Callable[[], object]) -> None:
    """Wait for the model until the deadline, then let it go on loading. A first run compiles the dictionary."""

    def load_quietly() -> None:
        with suppress(Exception):  # The first text meets the same error, and reports it.
            load()

    thread = threading.Thread(target=load_quietly, daemon=True)
    thread.start()
    thread.join(deadline - time.monotonic())


def _encoder(name: str) -> Callable[[Analysis], bytes]:
    module = import_module(f"yomiwake.formats.{name}")
    if name == "jsonl":
        encode: Callable[[Analysis], bytes] = module.encode
        return encode
    if name == "conllu":
        numbers = count(1)
        return lambda analysis: module.render(analysis, next(numbers)).encode()
    return lambda analysis: module.render(analysis).encode()


def _blocks(name: str, advance: Callable[[int], object]) -> Iterator[bytes]:
    """Whatever bytes are waiting, without waiting for more."""
    with nullcontext(sys.stdin.buffer) if name == _STANDARD_INPUT else Path(name).open("rb") as file:
        while block := file.read1(_BLOCK_BYTES):  # type: ignore[union-attr]
            yield block
            advance(len(block))


def _progress(names: list[str], stack: ExitStack) -> Callable[[int], object]:
    """Show a bar for a long run, on a terminal that shows neither the input nor the output."""
    if not sys.stderr.isatty() or sys.stdout.isatty() or (_STANDARD_INPUT in names and sys.stdin.isatty()):
        return lambda _: None
    from tqdm import tqdm

    sizes = [(os.fstat(0) if name == _STANDARD_INPUT else Path(name).stat()).st_size for name in names]
    bar = tqdm(total=sum(sizes) if all(sizes) else None, unit="B", unit_scale=True, delay=_PROGRESS_DELAY, leave=False)
    advance: Callable[[int], object] = stack.enter_context(bar).update
    return advance
