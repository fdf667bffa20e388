"""Score the exported bundle."""

from yomiwake.analyzer import Analyzer
from yomiwake.evaluation.columns import score_table
from yomiwake.evaluation.judge import Results
from yomiwake.evaluation.report import render_report
from yomiwake.evaluation.run import judge_sets
from yomiwake.evaluation.scores import scores_of
from yomiwake.evaluation.summary import dev_reliability, summarise
from yomiwake.evaluation.unknown import Vocabulary
from yomiwake.lexicon.table import jumandic_table
from yomiwake.registry.store import CHAMPION, Registry
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.pipeline.data import Sets, held_out, spread, training_sentences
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
    metrics = summarise(splits, Vocabulary(jumandic_table().lookup, training_sentences(stage.data, preset.corpora)))
    curves = read_curves(stage.out / "trained")
    scores = {f"{split} {name}": scores_of(of) for split, results in splits.items() for name, of in results.items()}

    write_json(folder / "metrics.json", metrics)
    write_json(folder / "plots" / "scores.json", [{"set": name} | of for name, of in scores.items()])
    write_json(folder / "plots" / "reliability.json", [each._asdict() for each in dev_reliability(splits["dev"])])
    for name in ("loss", "dev_loss"):
        write_json(folder / "plots" / f"{name}.json", [{"step": x, "loss": y} for x, y in curves.get(name, ())])
    (folder / "report.html").write_text(render_report(bundle, splits, metrics, curves, champion), encoding="utf-8")
    print(score_table(scores))
    print(f"The report is {folder / 'report.html'}")


def _champion(registry: Registry, dev: Sets) -> tuple[str, Results] | None:
    if (version := registry.aliased(CHAMPION)) is None:
        return None
    bundle = registry.bundle(version)
    sets = {name: spread(sentences, bundle.provenance.get("max_sentences")) for name, sentences in dev.items()}
    return str(version.version), judge_sets(Analyzer(bundle), sets, label=CHAMPION)


if __name__ == "__main__":
    run_stage(main)
