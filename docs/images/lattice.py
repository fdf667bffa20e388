"""Draw lattice.png, and print the features and scores that docs/compact-model.md quotes. It needs a CJK font."""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.decoding.drafts import search_from_draft
from yomiwake.engines.compact.engine import load
from yomiwake.engines.compact.features.evidence import Evidence
from yomiwake.runtime.bundle import SHIPPED, open_bundle
from yomiwake.text.pieces import Piece

TEXT = "御社の米を買う"
SHOWN = 4
"""Candidates at each step, of those that are no longer than the chosen one."""
CHOSEN, OTHER = "#bfe3c0", "#eeeeee"


def label(lattice: Lattice, token: int) -> str:
    slot = lattice.candidates.slots[token]
    if lattice.is_open[slot]:
        return f"{lattice.lent_reading(token) or ''}\nopen span"
    entry = lattice.lexicon[lattice.entries[slot]]
    return f"{lattice.lent_reading(token) or entry.reading}\n{entry.subpos or entry.pos}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    engine = load(open_bundle(parser.parse_args().model))
    lattice = Lattice(Batch([Piece(TEXT)]), engine.lexicon)
    decoder, _ = engine.read(lattice)
    path, candidates, evidence = search_from_draft(decoder), lattice.candidates, Evidence(lattice)
    steps = decoder.score(candidates.starts[path.tokens], path.histories)

    plt.rcParams["font.family"] = "Noto Sans CJK JP"
    figure, axes = plt.subplots(figsize=(len(TEXT) * 1.35, 4.2))
    for position, character in enumerate(TEXT):
        axes.text(position + 0.5, 0.8, character, ha="center", va="center", size=24)
    print(f"{len(candidates.starts)} candidates")
    for step in range(len(path.tokens)):
        tokens, scores = steps.tokens[steps.rows == step], steps.scores[steps.rows == step]
        print(f"Step {step + 1}: {len(tokens)} candidates")
        fitting = [
            at for at in np.argsort(-scores) if candidates.ends[tokens[at]] <= candidates.ends[path.tokens[step]]
        ]
        for rank, best in enumerate(fitting[:SHOWN]):
            token, probability = tokens[best], np.exp(scores[best])
            start, end = candidates.starts[token], candidates.ends[token]
            width = end - start
            axes.barh(-rank, width - 0.06, 0.9, start + 0.03, color=OTHER if rank else CHOSEN)
            text = f"{TEXT[start:end]} {label(lattice, token)}\n{probability:.2f}"
            axes.text(start + width / 2, -rank, text, ha="center", va="center", size=9)
            verdicts = (Verdict(evidence[name][token]).name for name in ("sudachi_reading", "haqumei_reading"))
            print("   ", *text.split(), *verdicts, "guess_fit", evidence["guess_fit"][token])
    axes.set(xlim=(0, len(TEXT)), ylim=(0.5 - SHOWN, 1.2))
    axes.axis("off")
    figure.savefig(Path(__file__).with_suffix(".png"), dpi=110, bbox_inches="tight")


if __name__ == "__main__":
    main()
