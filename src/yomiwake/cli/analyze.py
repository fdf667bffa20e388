"""``yomiwake analyze``: answer each line as soon as it arrives, and batch whatever is waiting."""

import argparse
import atexit
import errno
import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from io import FileIO
from pathlib import Path

from yomiwake.cli.blocks import Block, BlockWriter, write_blocks
from yomiwake.cli.lines import input_lines
from yomiwake.cli.options import add_analyzer_options, analyzer_settings, build_analyzer, limit_blas_threads
from yomiwake.cli.speech_options import add_speech_options, format_options
from yomiwake.engines.locate import locate
from yomiwake.errors import InputError
from yomiwake.formats import FORMATS
from yomiwake.runtime.bundle import open_bundle
from yomiwake.workers.policy import GC_THRESHOLD, SWITCH_SECONDS, count_workers

_BLOCK_BYTES = 24_000
"""About 8,000 characters of Japanese in UTF-8. With more, the last block would keep all but one worker waiting."""
_FIRST_BLOCK_SHARE = 16
"""A file's first block is so many times smaller, since no worker can start until it is done."""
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
    add("--accent", action="store_true", help="in jsonl, give each word its pronunciation and pitch accent")
    add_speech_options(parser)
    add_analyzer_options(parser)


def run(args: argparse.Namespace) -> int:
    started = time.monotonic()
    names = args.files or [_STANDARD_INPUT]
    for name in names:
        if name != _STANDARD_INPUT and not Path(name).exists():
            hint = "" if name.isascii() else ". To analyse a text itself, pipe it in: echo TEXT | yomiwake analyze"
            raise InputError(f"{name}: {os.strerror(errno.ENOENT)}{hint}")
    limit_blas_threads()
    output = sys.stdout.buffer
    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(GC_THRESHOLD)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_SECONDS)
        atexit.register(gc.freeze)  # Or Python would search every object for cycles as it exits.
        bundle = open_bundle() if args.model is None else locate(args.model)
        workers = count_workers(args.threads)
        analyzer = build_analyzer(bundle, workers=workers, settings=analyzer_settings(args))
        writer = BlockWriter(analyzer, args.format, args.alternatives, format_options(args))
        if args.format == "jumanpp":
            _load_until(started + _HANDSHAKE_SECONDS, lambda: analyzer.analyze("あ"))
        blocks = _blocks(names, args.encoding, _progress(names, stack))
        for written in stack.enter_context(closing(write_blocks(writer, blocks, workers))):
            output.write(written)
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


def _blocks(names: list[str], encoding: str, advance: Callable[[int], object]) -> Iterator[Block]:
    number = 1
    for name in names:
        label = "standard input" if name == _STANDARD_INPUT else name
        for lines in input_lines(_waiting_bytes(name, advance), label, encoding):
            yield Block(lines, number)
            number += len(lines)


def _waiting_bytes(name: str, advance: Callable[[int], object]) -> Iterator[bytes]:
    """Whatever has arrived, without waiting for more. A buffer's lock would stop Python from exiting in mid-read."""
    is_file = name != _STANDARD_INPUT
    with FileIO(name if is_file else sys.stdin.fileno(), closefd=is_file) as file:
        size = _BLOCK_BYTES // _FIRST_BLOCK_SHARE
        while data := file.read(size):
            yield data
            advance(len(data))
            size = _BLOCK_BYTES


def _progress(names: list[str], stack: ExitStack) -> Callable[[int], object]:
    """Show a bar for a long run, on a terminal that shows neither the input nor the output."""
    if not sys.stderr.isatty() or sys.stdout.isatty() or (_STANDARD_INPUT in names and sys.stdin.isatty()):
        return lambda _: None
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # No thread of its own may be running when workers are forked.
    sizes = [(os.fstat(0) if name == _STANDARD_INPUT else Path(name).stat()).st_size for name in names]
    bar = tqdm(total=sum(sizes) if all(sizes) else None, unit="B", unit_scale=True, delay=_PROGRESS_DELAY, leave=False)
    advance: Callable[[int], object] = stack.enter_context(bar).update
    return advance
