"""CoNLL-U: one block for each sentence. Whitespace is no token there, so it is kept in MISC."""

import re
from itertools import groupby

from yomiwake.analysis import Analysis
from yomiwake.formats.universal import joined_tag, universal_pos
from yomiwake.formats.whitespace import set_apart
from yomiwake.morpheme import Morpheme

_ESCAPES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n", "|": "\\p", "\\": "\\\\"}
_UNSAFE_IN_MISC = re.compile(r"[\s|\\]")
_WHITESPACE = re.compile(r"\s+")


def render(analysis: Analysis, number: int = 1) -> str:
    """``number`` is the text's place in its file, for the sentence ids. A blank text has no block."""
    return "".join(_block(words, f"{number}-{place}") for place, words in enumerate(_sentences(analysis), 1))


def _sentences(analysis: Analysis) -> list[list[Morpheme]]:
    """A sentence of whitespace alone has no token to hold it, so it joins the one before, or else the next."""
    sentences: list[list[Morpheme]] = []
    has_token = False
    for sentence in analysis.sentences:
        is_blank = sentence.text.isspace()
        if not sentences or (has_token and not is_blank):
            sentences.append([])
        sentences[-1] += set_apart(sentence.morphemes)
        has_token = has_token or not is_blank
    return sentences if has_token else []


def _block(sentence: list[Morpheme], identifier: str) -> str:
    words: list[Morpheme] = []
    spaces: dict[int, str] = {}  # By the number of words before them.
    for is_space, run in groupby(sentence, lambda word: word.surface.isspace()):
        if is_space:
            spaces[len(words)] = "".join(word.surface for word in run)
        else:
            words += run
    text = "".join(word.surface for word in sentence)
    lines = [f"# sent_id = {identifier}", f"# text = {_one_line(text)}"]
    for index, word in enumerate(words, 1):
        after = spaces.get(index, "")
        misc = {
            "Reading": word.reading,
            "Canonical": word.canonical,
            "ConjType": word.conj_type,
            "ConjForm": word.conj_form,
            "SpacesBefore": spaces.get(0) if index == 1 else None,
            "SpaceAfter": None if after else "No",
            "SpacesAfter": None if after == " " else after,
        }
        notes = "|".join(f"{key}={_UNSAFE_IN_MISC.sub(_escape, value)}" for key, value in misc.items() if value)
        form, lemma = word.surface, _one_line(word.lemma) or "_"
        lines.append(f"{index}\t{form}\t{lemma}\t{universal_pos(word)}\t{joined_tag(word)}\t_\t_\t_\t_\t{notes}")
    return "\n".join(lines) + "\n\n"


def _one_line(text: str) -> str:
    return _WHITESPACE.sub(" ", text).strip()


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}"
