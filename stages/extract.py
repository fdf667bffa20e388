"""Extract the texts of the corpora that have no annotation of words."""

from yomiwake.corpus.settings import DataSettings, FetchedSettings, PronouncedSettings, parse, parse_named
from yomiwake.corpus.tables import write_columns
from yomiwake.corpus.texts import Pronounced, read_jsut, read_unlabelled
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Write a table for each half of each pronounced corpus, and for each corpus of unlabelled text."""
    values, folder = stage.params.values, stage.data / "texts"
    limit = parse(DataSettings, values.get("data"), "data").max_documents
    folder.mkdir(parents=True, exist_ok=True)
    for name, labels in parse_named(PronouncedSettings, values.get("pronounced"), "pronounced").items():
        for half, sentences in read_jsut(labels.path).items():
            columns = {field: [getattr(each, field) for each in sentences[:limit]] for field in Pronounced._fields}
            write_columns(folder / half / f"{name}.parquet", columns)
            print(f"{name}: {len(sentences[:limit]):,} {half} sentences")
    for name, source in parse_named(FetchedSettings, values.get("unlabelled"), "unlabelled").items():
        texts = read_unlabelled(source.path)[:limit]
        write_columns(folder / "unlabelled" / f"{name}.parquet", {"text": texts})
        print(f"{name}: {len(texts):,} unlabelled texts")


if __name__ == "__main__":
    run_stage(main)
