"""Make the compact model's phrasebook."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from yomiwake.corpus.settings import parse
from yomiwake.engines.compact.phrasebook.table import pack_listings
from yomiwake.training.phrasebook.build import build_listings
from yomiwake.training.phrasebook.download import Release, fetch_database
from yomiwake.training.pipeline.inputs import PHRASEBOOK
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Fetch and check JMdict, and pack its readings small enough for a bundle. Without it, the phrasebook is empty."""
    stage.data.mkdir(parents=True, exist_ok=True)
    listings = []
    if section := stage.params.values.get("jmdict"):
        with TemporaryDirectory(dir=stage.data, prefix=".phrasebook.") as scratch:
            path = fetch_database(parse(Release, section, "jmdict"), Path(scratch))
            with closing(sqlite3.connect(path)) as database:
                listings = build_listings(database)
    size = (stage.data / PHRASEBOOK).write_bytes(pack_listings(listings))
    print(f"{stage.data / PHRASEBOOK}: {len(listings):,} listings in {size / 1e6:.1f} MB")


if __name__ == "__main__":
    run_stage(main)
