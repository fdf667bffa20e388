"""Make pseudo-data."""

from yomiwake.corpus.pseudo import Respeller
from yomiwake.corpus.settings import PseudoSettings, parse, parse_corpora
from yomiwake.corpus.tables import read_sentences, write_sentences
from yomiwake.lexicon.canonical import Dictionary
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Respell kanji words in kana: copies to train on, and dev and test sets with one such word a sentence."""
    respeller = Respeller(Dictionary(), parse(PseudoSettings, stage.params.values.get("pseudo"), "pseudo"))
    for name in parse_corpora(stage.params["corpora"]):
        train = [s for s in read_sentences(stage.data / "corpus" / f"{name}.whole.parquet") if s.split == "train"]
        held_out = [s for s in read_sentences(stage.data / "corpus" / f"{name}.parquet") if s.split != "train"]
        tables = {
            name: [copy for sentence in train for copy in respeller.copies(sentence)],
            f"{name}.nouns": respeller.probes(held_out, "nouns"),
            f"{name}.inflected": respeller.probes(held_out, "inflected"),
        }
        for table, sentences in tables.items():
            write_sentences(stage.data / "pseudo" / f"{table}.parquet", sentences)
            print(f"{table}: {len(sentences):,} respelled sentences", flush=True)


if __name__ == "__main__":
    run_stage(main)
