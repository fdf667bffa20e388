"""Convert the corpus to one table of tokens."""

from yomiwake.training.pipeline.stage import Stage, run_stage
from yomiwake.training.senses.corpus import read_corpus
from yomiwake.training.senses.settings import corpus_settings


def main(stage: Stage) -> None:
    """Read the corpus, pick its target words and split it by document."""
    tokens = read_corpus(corpus_settings(stage.params))
    stage.data.mkdir(parents=True, exist_ok=True)
    tokens.to_parquet(stage.data / "tokens.parquet")
    documents, targets = tokens.document.nunique(), tokens.word[tokens.target].nunique()
    print(f"{len(tokens):,} tokens in {documents:,} documents, with {targets:,} target words")


if __name__ == "__main__":
    run_stage(main)
