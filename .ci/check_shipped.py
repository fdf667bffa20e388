"""Hold the shipped model to the gate's floor on real sentences. Run it where the pipeline has fetched its corpora."""

from pathlib import Path

from yomiwake import Analyzer
from yomiwake.corpus.texts import read_jsut
from yomiwake.evaluation.pronunciation import percent_read_exactly
from yomiwake.support.params import load_params

params = load_params()
sentences = read_jsut(Path(params["pronounced.jsut.path"]))["dev"]
analyses = Analyzer().analyze_many([sentence.text for sentence in sentences])
score = percent_read_exactly((each.reading for each in analyses), (each.pronunciation for each in sentences))
print(f"The shipped model reads {score}% of JSUT's {len(sentences):,} dev sentences exactly.")
assert score >= params["gate.floors.jsut.read_exactly"]
