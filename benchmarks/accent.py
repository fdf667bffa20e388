"""Whether plain nouns keep their dictionary accent, and what accent adds to the time of speech.

The nouns need `pip install fugashi unidic-lite`. The time needs `dvc repro fetch` in pipelines/accent.
"""

import argparse
import random
import resource
import subprocess
import sys
from pathlib import Path

from yomiwake import Analyzer
from yomiwake.formats.prosody import to_prosody
from yomiwake.lexicon.table import jumandic_table
from yomiwake.speech.morae import split_morae
from yomiwake.text.kana import has_kanji
from yomiwake.training.accent.corpus import Labelled, parse_prosody
from yomiwake.training.accent.scores import by_rules

CORPUS = Path("pipelines/accent/out/corpus.parquet")
NOUNS = 2000
FRAME = "{}があります。"


def nouns() -> None:
    """UniDic is the judge, since both we and haqumei take accents from haqumei's dictionary."""
    import fugashi

    tagger, table = fugashi.Tagger(), jumandic_table()
    surfaces = sorted(filter(has_kanji, table.columns().surface.values))
    random.Random(0).shuffle(surfaces)
    listed: dict[str, tuple[int, list[str]]] = {}
    for surface in surfaces:
        if len(listed) == NOUNS:
            break
        word = tagger(FRAME.format(surface))[0]
        is_common = any(entry.subpos == "普通名詞" for entry in table.lookup(surface))
        has_accent = word.surface == surface and word.feature.aType not in (None, "*")
        if is_common and has_accent and word.feature.pos2 == "普通名詞":
            listed[surface] = len(split_morae(word.feature.pron)), word.feature.aType.split(",")
    texts = [FRAME.format(surface) for surface in listed]
    ours = [parse_prosody(to_prosody(analysis)) for analysis in Analyzer().analyze_many(texts)]
    for name, said in ("yomiwake", ours), ("haqumei", map(by_rules, texts)):
        right = sum(_has_accent(phrases[0], *noun) for phrases, noun in zip(said, listed.values(), strict=True))
        print(f"{name}: {100 * right / len(listed):.1f}% of {len(listed):,} nouns have an accent that UniDic lists")


def _has_accent(phrase: Labelled, morae: int, accents: list[str]) -> bool:
    """A flat noun may run on into the verb, and the phrase then falls there."""
    return phrase.morae[morae : morae + 1] == ("ガ",) and str(phrase.accent * (phrase.accent <= morae)) in accents


def speed() -> None:
    import pandas as pd

    lines = "\n".join(pd.read_parquet(CORPUS).query("split == 'test'")["text"]).encode()
    seconds = {}
    for name in ("speech", "prosody", "aquestalk"):
        before = _seconds_of_children()
        command = [sys.executable, "-m", "yomiwake", "analyze", "--threads", "1", "--format", name]
        subprocess.run(command, input=lines, capture_output=True, check=True)
        seconds[name] = _seconds_of_children() - before
        print(f"{name}: {seconds[name]:.2f} s of CPU, {seconds[name] / seconds['speech']:.2f} times that of speech")


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("nouns", "speed"))
    {"nouns": nouns, "speed": speed}[parser.parse_args().measure]()
