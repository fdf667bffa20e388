"""Write what the ablation shows, and its tables beside the published ones."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import claims

from yomiwake.annotation import Sentence
from yomiwake.training.paper.examples import first_copies
from yomiwake.training.paper.settings import Settings
from yomiwake.training.pipeline.data import held_out, pseudo_sentences, training_sentences
from yomiwake.training.pipeline.presets import read_preset
from yomiwake.training.pipeline.provenance import git_state
from yomiwake.training.pipeline.stage import Stage, run_stage

PAGE = Path("docs/ablation.md")
PUBLISHED = json.loads(Path(__file__).with_name("published.json").read_bytes())
ROWS = {
    "proposed": "Proposed",
    "fsd": "Proposed + FSD",
    "fsd-dpd": "Proposed + FSD + DPD",
    "listed": "Proposed + FSD + DPD + listed lines",
    "mecab": "MeCab + JumanDIC 7.0",
}
TEXT = """\
# The paper's tables, rebuilt

`pipelines/ablation` made these figures at commit {commit}. It is too long to rerun for each release, and keeps
no lock. Our rows of "Proposed" are the presets `{plain}` and, with pseudo-data (DPD),
`{pseudo}`. FSD is forced-surface decoding. [Listed lines](paper-model.md#decoding) are our addition, and no claim below
rests on them. [The paper's model](paper-model.md) says how the presets were trained.

**The published figures are no like-for-like match.** They come from mT5-XL, which also trained on the Kyoto corpus,
and from an earlier revision of KWDLC, before its readings were corrected. Our canonical forms are derived from JumanDIC
and any listed one counts, which is more lenient than the paper's single form.
Source: {source}.

## Do the paper's claims hold at this size?

Each difference is in points, with its 95% interval from a paired bootstrap over test sentences. A claim holds where the
intervals lie above zero. There is one training of each model, so the intervals leave out the luck of the seed.

**Plain generation fails to restore some inputs, and forcing mends that.**

{restoring}

**Forcing raises F1,** in all four fields. A word counts only at its right offset, so a character that plain generation
drops or adds costs it the rest of that sentence.

{forcing}

**Pseudo-data teaches kana homophones:** the canonical form of the replaced words.

{homophones}

The paper also found that pseudo-data lowers F1 on ordinary text. Here is the gain from leaving it out:

{price}

## Table 1: sentences

{sentences}

Our training sentences have their parentheses put back, so there are fewer than in [the corpora](data.md#corpora).
Too long for the model's window: {too_long:,} sentences and {copies_too_long:,} copies, which only a preset with
`excerpts` trains on. None is left out of the scores: a long test sentence is decoded in pieces.

## Table 2: pseudo-data

Sentences with a replaced word / replaced words. In dev and test, each of ours has one ambiguous noun replaced.

{copies}

## Table 3: word-level F1

Segmentation / reading / lemma / canonical form. The models are scored alone, without the analyser's rules for numbers.
Where fewer sentences are scored than a split has, they are evenly spaced in it.

{f1}

The replaced words alone:

{replaced}

## Table 4: inputs restored, in percent

{restored}
"""

Figures = Mapping[str, float]


def main(stage: Stage) -> None:
    """Write docs/ablation.md from the scores of every row."""
    presets, folder = stage.params.section("ablation.presets"), stage.out / "ablation"
    preset = read_preset(stage.params, presets["pseudo"])
    scores = {row: json.loads((folder / "scores" / f"{row}.json").read_bytes()) for row in ROWS}
    examples = json.loads((folder / preset.name / "examples.json").read_bytes())
    sentences, copies = {}, {}
    for name in preset.corpora:
        dev, test = (held_out(stage.data, [name], split) for split in ("dev", "test"))
        splits = (training_sentences(stage.data, [name]), dev.get(name, []), test.get(name, []))
        sentences[name] = [f"{len(split):,}" for split in splits]
        added = list(first_copies(pseudo_sentences(stage.data, [name]), Settings.of(preset.settings).pseudo_copies))
        copies[name] = [_replacements(split) for split in (added, *(s.get(f"{name}.nouns", []) for s in (dev, test)))]

    def results(published: str, suffix: str, cell: Callable[[Figures], str]) -> str:
        def cells(row: str, cell: Callable[[Figures], str]) -> list[str]:
            return [cell(scores[row][name + suffix]) if name + suffix in scores[row] else "" for name in columns]

        columns = list(dict.fromkeys([*preset.corpora, "kyoto"]))
        rows = [[label, *ours] for row, label in ROWS.items() if any(ours := cells(row, cell))]
        rows.append(["*Sentences scored*", *cells("fsd", lambda figures: f"{figures['sentences']:,}")])
        for label, theirs in PUBLISHED[published].items():
            rows.append([f"Published: {label}", *(theirs.get(name, "") for name in columns)])
        return _table(["", *columns], rows)

    plain, forced, taught = scores["proposed"], scores["fsd"], scores["fsd-dpd"]
    ordinary, respelled = list(plain), [name for name in forced if name not in plain]
    gain_header = ["", *claims.FIELDS, "Verdict"]
    text = TEXT.format(
        commit=git_state().get("commit", "unknown")[:7],
        **presets,
        source=PUBLISHED["source"],
        restoring=_table(
            ["", "Not restored, plain", "Not restored, forced", "Gain in inputs restored", "Verdict"],
            claims.restoring(forced, plain),
        ),
        forcing=_table(gain_header, claims.gains(forced, plain, ordinary)),
        homophones=_table(gain_header, claims.gains(taught, forced, respelled, deciding=["canonical"])),
        price=_table(gain_header, claims.gains(forced, taught, ordinary)),
        too_long=examples["train.too_long"],
        copies_too_long=examples["pseudo.too_long"],
        sentences=_by_split(sentences, PUBLISHED["sentences"]),
        copies=_by_split(copies, PUBLISHED["pseudo"]),
        f1=results("f1", "", _four_fields),
        replaced=results("replaced", ".nouns", _four_fields),
        restored=results("restored", "", lambda figures: f"{figures['restored']:.2f}"),
    )
    PAGE.parent.mkdir(exist_ok=True)
    PAGE.write_text(text, encoding="utf-8")
    print(f"Wrote {PAGE}")


def _replacements(sentences: list[Sentence]) -> str:
    return f"{len(sentences):,} / {sum(word.respelled for sentence in sentences for word in sentence.words):,}"


def _four_fields(figures: Figures) -> str:
    return " / ".join(f"{figures[field]:.2f}" for field in claims.FIELDS)


def _by_split(ours: Mapping[str, list[str]], theirs: Mapping[str, list[str]]) -> str:
    rows = [[name, *cells] for name, cells in ours.items()]
    return _table(
        ["", "train", "dev", "test"], rows + [[f"Published: {name}", *cells] for name, cells in theirs.items()]
    )


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


if __name__ == "__main__":
    run_stage(main)
