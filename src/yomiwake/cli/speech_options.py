"""The options of the commands that write speech, accent or romaji."""

import argparse
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, get_args

from yomiwake.errors import InputError
from yomiwake.speech.romanise import LongVowels, System

_OPTIONS = {
    "--short-links": ("short_links", ("speech", "prosody", "aquestalk")),
    "--romaji": ("system", ("romaji",)),
    "--long-vowels": ("long_vowels", ("romaji",)),
    "--accent": ("accent", ("jsonl",)),
}
"""Each option's name in ``render``, and the formats that take it."""


def add_speech_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--short-links", action="store_true", help="say a URL or an e-mail address as one word")
    add("--romaji", dest="system", choices=get_args(System), help="the system of romaji (default: hepburn)")
    add("--long-vowels", choices=get_args(LongVowels), help="in romaji: Tōkyō, Tôkyô, Tookyoo, Toukyou or Tokyo")


def format_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for the ``render`` of ``args.format``."""
    options = {}
    for option, (name, formats) in _OPTIONS.items():
        if value := getattr(args, name, None):
            if args.format not in formats:
                raise InputError(f"{option} needs --format {' or '.join(formats)}")
            options[name] = value
    return options


def renderer(args: argparse.Namespace) -> Callable[..., str]:
    """It takes an analysis."""
    return partial(import_module(f"yomiwake.formats.{args.format}").render, **format_options(args))
