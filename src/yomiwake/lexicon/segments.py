"""Sudachi's analysis of a few characters, for rules that need a second opinion."""

import threading

import sudachipy

from yomiwake.lexicon.sudachi import sudachi_dictionary

_of_thread = threading.local()


def segments(text: str) -> sudachipy.MorphemeList:
    if not hasattr(_of_thread, "tokenizer"):
        _of_thread.tokenizer = sudachi_dictionary().tokenizer(sudachipy.SplitMode.C)
    words: sudachipy.MorphemeList = _of_thread.tokenizer.tokenize(text.encode(errors="replace").decode())
    return words


def cost(text: str) -> int:
    """How unlike Japanese the text is. A rare word costs some thousands more than a common one."""
    return segments(f"。{text}").get_internal_cost()  # The first word's cost is left out of the sum.
