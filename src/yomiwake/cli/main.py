"""The ``yomiwake`` command. Each subcommand is a module with ``configure(parser)`` and ``run(args) -> int``."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from yomiwake import __version__
from yomiwake.errors import YomiwakeError


class Command(NamedTuple):
    summary: str
    extra: str | None = None
    """The extra that installs what the command may lack."""


COMMANDS = {
    "analyze": Command("split text into words, with readings, lemmas and parts of speech"),
    "review": Command("pick the sentences of a text that are most worth correcting"),
    "adapt": Command("teach a model your corrections", "pipeline"),
    "evaluate": Command("score a model on marked, KNP or Juman++ files, or compare it with another"),
    "furigana": Command("add readings to a document: text, Word, Markdown, HTML, EPUB, subtitles or Anki's notes"),
    "speak": Command("say the running text of a document, with the author's readings and no markup"),
    "proof": Command("list the words of a document whose readings need a check, in a table to correct"),
    "serve": Command("answer analysis requests over HTTP", "serve"),
    "senses": Command("divide classical Japanese into words, and tag each with its lexeme or sense"),
    "register": Command("add a model to the registry, as the candidate", "pipeline"),
    "promote": Command("put a registered model into production", "pipeline"),
    "rollback": Command("return to the model that was in production before", "registry"),
    "pull": Command("copy a registered model into a folder", "registry"),
    "check-gpu": Command("train, export and run small models, to see that a GPU machine works", "pipeline"),
}

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # As a shell reports SIGINT and SIGPIPE.


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    try:
        status = _run(name, arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
        return _PIPE_CLOSED
    except YomiwakeError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ModuleNotFoundError as error:
        package = (error.name or "yomiwake").partition(".")[0]
        if package == "yomiwake":
            raise
        extra = (COMMANDS[name].extra if name else None) or "pipeline"
        return _fail(f"this needs the package {package}: install it with pip install 'yomiwake[{extra}]'")
    return status


def _run(name: str | None, arguments: list[str]) -> int:
    """Import only the subcommand that was asked for, so that each starts as fast as it can."""
    parser = argparse.ArgumentParser(prog="yomiwake", description="Japanese words, readings and canonical forms.")
    parser.add_argument("--version", "-v", action="version", version=f"yomiwake {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for each, command in COMMANDS.items():
        subparsers.add_parser(each, help=command.summary, description=command.summary)
    if name is None:
        parser.parse_args(arguments or ["--help"])
        parser.error("the command must come first")
    module = import_module(f"yomiwake.cli.{name.replace('-', '_')}")
    module.configure(subparsers.choices[name])
    return int(module.run(subparsers.choices[name].parse_args(arguments[1:])))


def _fail(message: str) -> int:
    print(f"yomiwake: error: {message}", file=sys.stderr)
    return 1
