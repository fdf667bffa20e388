"""Score the exported bundle."""

from yomiwake.analyzer import Analyzer
from yomiwake.corpus.settings import HALVES
from yomiwake.corpus.texts import Pronounced
from yomiwake.evaluation.columns import score_table
from yomiwake.evaluation.headline import headline
from yomiwake.evaluation.judge import Results
from yomiwake.evaluation.pronunciation import ReadAloud
from yomiwake.evaluation.report import render_report
from yomiwake.evaluation.run import analyses_of, judge_sets
from yomiwake.evaluation.scores import scores_of
from yomiwake.evaluation.summary import Readings, dev_reliability, summarise
from yomiwake.evaluation.unknown import Vocabulary
from yomiwake.lexicon.table import jumandic_table
from yomiwake.registry.store import CHAMPION, Registry
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.pipeline.data import Sets, held_out, pronounced, spread, training_sentences
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.pipeline.recipe import read_curves
from yomiwake.training.pipeline.stage import Stage, run_stage


def main(stage: Stage) -> None:
    """Score the bundle on every corpus's dev and test split, and write metrics, plots and the report."""
    preset, bundle, folder = stage.preset, open_bundle(stage.out / "bundle"), stage.out / "evaluation"
    corpora, limit = stage.params.section("corpora"), preset.max_sentences
    sets = {split: held_out(stage.data, corpora, split, limit=limit) for split in ("dev", "test")}
    champion = _champion(Registry.from_params(stage.params), sets["dev"])
    analyzer = Analyzer(bundle)
    splits = {split: judge_sets(analyzer, of_split, label=split) for split, of_split in sets.items()}
    readings: Readings = {half: _read_aloud(analyzer, pronounced(stage.data, half, limit=limit)) for half in HALVES}
    vocabulary = Vocabulary(jumandic_table().lookup, training_sentences(stage.data, preset.corpora))
    metrics = summarise(splits, readings, vocabulary)
    curves = read_curves(stage.work / "trained")
    scores = {f"{split} {name}": scores_of(of) for split, results in splits.items() for name, of in results.items()}

    write_json(folder / "metrics.json", {"digest": bundle.digest} | metrics)
    for split in splits:
        write_json(folder / f"{split}.json", headline(metrics, split, preset.corpora[0]))
    write_json(folder / "plots" / "scores.json", [{"set": name} | of for name, of in scores.items()])
    write_json(folder / "plots" / "reliability.json", [each._asdict() for each in dev_reliability(splits["dev"])])
    for name in ("loss", "dev_loss"):
        write_json(folder / "plots" / f"{name}.json", [{"step": x, "loss": y} for x, y in curves.get(name, ())])
    report = render_report(bundle, splits, readings, metrics, curves, champion)
    (folder / "report.html").write_text(report, encoding="utf-8")
    print(score_table(scores))
    for half, corpora_read in metrics["pronounced"].items():
        for name, figures in corpora_read.items():
            print(f"{half} {name}: {figures['read_exactly']:.2f}% of {figures['sentences']:,} sentences read exactly")
    print(f"The report is {folder / 'report.html'}")


def _read_aloud(analyzer: Analyzer, sets: dict[str, list[Pronounced]]) -> dict[str, list[ReadAloud]]:
    return {
        name: [
            ReadAloud(each.text, each.pronunciation, "".join(word.reading for word in analysis.morphemes))
            for each, analysis in zip(of, analyses_of(analyzer, [each.text for each in of], name), strict=True)
        ]
        for name, of in sets.items()
    }


def _champion(registry: Registry, dev: Sets) -> tuple[str, Results] | None:
    if (version := registry.aliased(CHAMPION)) is None:
        return None
    bundle = registry.bundle(version)
    sets = {name: spread(sentences, bundle.provenance.get("max_sentences")) for name, sentences in dev.items()}
    return str(version.version), judge_sets(Analyzer(bundle), sets, label=CHAMPION)


if __name__ == "__main__":
    run_stage(main)
