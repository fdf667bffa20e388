"""The output of Juman++, as rhoknp and pyknp read it."""

import re

from yomiwake.analysis import Analysis
from yomiwake.formats.whitespace import set_apart
from yomiwake.lexicon.grammar import juman_ids
from yomiwake.morpheme import Morpheme

COMMENT = "# "
"""An input line that starts so is passed through, as by Juman++. Clients expect no EOS for it."""

_ESCAPES = str.maketrans({" ": "\\␣", "\t": "\\t", "\r": "\\r", "\n": "\\n"})
_NEEDS_ESCAPE = re.compile("[ \t\r\n]")
_WHITESPACE = re.compile(r"\s")


def render(analysis: Analysis) -> str:
    """One block for each text, however many sentences it holds, since clients wait for one EOS a line."""
    lines = []
    for word in set_apart(analysis.morphemes):
        lines.append(_line(word))
        lines += [f"@ {_line(other)}" for other in word.alternatives]
    return "".join(lines) + "EOS\n"


def _line(word: Morpheme) -> str:
    surface, reading, lemma, canonical, pos, subpos, conj_type, conj_form = word[:8]
    if _NEEDS_ESCAPE.search(surface + reading + lemma):
        surface, reading, lemma = (field.translate(_ESCAPES) for field in (surface, reading, lemma))
    pos_id, subpos_id, type_id, form_id = juman_ids(pos, subpos, conj_type, conj_form)
    items = ([f"代表表記:{_WHITESPACE.sub('_', canonical)}"] if canonical else []) + word.semantics.split()
    semantics = '"' + " ".join(items).replace('"', "”") + '"' if items else "NIL"
    return (
        f"{surface} {reading or surface} {lemma or surface} {pos} {pos_id} {subpos or '*'} {subpos_id} "
        f"{conj_type or '*'} {type_id} {conj_form or '*'} {form_id} {semantics}\n"
    )
