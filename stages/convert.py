"""Convert the raw corpora to tables."""

from yomiwake.corpus.convert import convert
from yomiwake.corpus.settings import DataSettings, parse, parse_corpora
from yomiwake.lexicon.canonical import Dictionary
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Convert each corpus to tables, with its splits, its canonical forms and its parentheses."""
    data = parse(DataSettings, stage.params.values.get("data"), "data")
    dictionary = Dictionary()
    corpora = {stage.corpus: stage.params[f"corpora.{stage.corpus}"]} if stage.corpus else stage.params["corpora"]
    for name, corpus in parse_corpora(corpora).items():
        counts = convert(name, corpus, dictionary, stage.data / "corpus", max_documents=data.max_documents)
        print(f"{name}: sentences: " + ", ".join(f"{count:,} {split}" for split, count in counts.items()), flush=True)


if __name__ == "__main__":
    run_stage(main)
