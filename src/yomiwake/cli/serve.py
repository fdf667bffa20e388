"""``yomiwake serve``: answer analysis requests over HTTP."""

import argparse
import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from yomiwake.cli.options import add_analyzer_options, analyzer_settings, build_analyzer, limit_blas_threads
from yomiwake.serving.limits import Limits
from yomiwake.workers.policy import count_workers

Number = TypeVar("Number", int, float)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s, this machine only)")
    add("--port", type=int, default=8000, metavar="N", help="0 takes a free one (default: %(default)s)")
    add("--allow-host", action="append", default=[], metavar="NAME", help="accept this Host or Origin; may be repeated")
    add_analyzer_options(parser)
    add("--reload-every", type=_positive(float), metavar="SECONDS", help="follow changes of the model's path or alias")
    count = partial(add, type=_positive(int), metavar="N")
    count("--max-body-bytes", default=Limits.body_bytes, help="a larger request gets 413 (default: %(default)s)")
    count("--max-queue", default=Limits.queue, help="a request beyond so many gets 503 (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    limit_blas_threads()
    from yomiwake.serving.app import create_app
    from yomiwake.serving.model import ServedModel
    from yomiwake.serving.server import is_loopback, listen, serve
    from yomiwake.serving.service import Service

    with listen(args.host, args.port) as listener:
        workers = count_workers(args.threads)
        model = ServedModel(args.model, partial(build_analyzer, workers=workers, settings=analyzer_settings(args)))
        service = Service(model, Limits(body_bytes=args.max_body_bytes, queue=args.max_queue), workers)
        app = create_app(
            service, reload_every=args.reload_every, allowed_hosts=args.allow_host, loopback=is_loopback(listener)
        )
        serve(app, listener, service.limits)
    return 0


def _positive(kind: Callable[[str], Number]) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        if not 0 < (value := kind(text)) < math.inf:
            raise argparse.ArgumentTypeError(f"{text} is not above 0")
        return value

    return number
