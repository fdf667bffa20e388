"""Time the paper's model: our ONNX loop, transformers' `generate` with the same constraint, and CTranslate2 without it.

    python benchmarks/paper.py out/ablation/paper-cpu

The folder holds `trained` and `bundle`. CTranslate2 is skipped unless it is installed.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import torch

from yomiwake.engines.paper.engine import PaperEngine
from yomiwake.engines.paper.network import Batch
from yomiwake.engines.paper.vocabulary import EOS, PAD, UNKNOWN, Vocabulary
from yomiwake.runtime.batching import batches
from yomiwake.runtime.bundle import Bundle, open_bundle
from yomiwake.text.pieces import Piece, breaks_to_fit, divide
from yomiwake.training.paper.export import in_precision
from yomiwake.training.paper.model import T5, load_model
from yomiwake.training.paper.reference import generate
from yomiwake.training.pipeline.data import held_out

Run = Callable[[list[str]], list[list[int]]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", type=Path)
    parser.add_argument("--data", type=Path, default=Path("out"))
    parser.add_argument("--sentences", type=int, default=128, help="from KWDLC's test split")
    parser.add_argument("--batch", type=int, default=32)
    parser.add_argument("--beam", type=int, default=3)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--only", default="", help="time only the systems with this in their name")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    sentences = held_out(args.data, ["kwdlc"], "test", limit=args.sentences, respelled=False)["kwdlc"]
    bundle = open_bundle(args.run / "bundle")
    wholes = [Piece(sentence.narrowed().text) for sentence in sentences]
    pieces = (piece for whole in wholes for piece in divide(whole, breaks_to_fit(whole, bundle.settings["max_length"])))
    texts, count = sorted((piece.text for piece in pieces), key=len), len(sentences)

    print(f"{count} sentences, {len(texts)} pieces, batch {args.batch}, beam {args.beam}, {args.threads} thread(s)\n")
    print("| | sentences/s | sentences per CPU second | tokens a sentence | as the first row |")
    print("| --- | --- | --- | --- | --- |")
    first = None
    with ExitStack() as scratch:
        for name, load in _systems(args, bundle, scratch):
            if args.only not in name:
                continue
            run = load()
            run(texts[:1])
            wall, cpu = time.perf_counter(), time.process_time()
            outputs = [output for batch in batches(texts, lambda _: 1, args.batch) for output in run(batch)]
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            first = first or outputs
            same = sum(ours == theirs for ours, theirs in zip(outputs, first, strict=True))
            rates = f"{count / wall:.1f} | {count / cpu:.1f} | {sum(map(len, outputs)) / count:.0f}"
            print(f"| {name} | {rates} | {same} |", flush=True)
    print(f"\nIn greedy decoding, drafts let a pass write {_tokens_per_pass(bundle, texts):.1f} tokens.")


def _tokens_per_pass(bundle: Bundle, texts: list[str]) -> float:
    run = _ours(bundle, beam=1, threads=1)
    with patch.object(Batch, "best", autospec=True, side_effect=Batch.best) as best:
        tokens = sum(map(len, run(texts)))
    return tokens / sum(len(feed.sources) for (_, feed, _), _ in best.call_args_list)


def _systems(args: argparse.Namespace, bundle: Bundle, scratch: ExitStack) -> Iterator[tuple[str, Callable[[], Run]]]:
    model, engine = load_model(args.run / "trained"), PaperEngine(bundle, device="cpu")
    vocabulary = engine.vocabulary

    def reference(texts: list[str]) -> list[list[int]]:
        constraints = [engine.constraint(Piece(text)) for text in texts]
        return generate(model, vocabulary, texts, constraints, beam=args.beam)

    yield "transformers, fp32", lambda: reference
    ours = partial(_ours, beam=args.beam, threads=args.threads)
    for precision in ("fp32", "int8"):
        exported = scratch.enter_context(in_precision(model, bundle, precision))
        if precision == "fp32":
            exhaustive = replace(exported, settings={**exported.settings, "beam_margin": None})
            yield "yomiwake, fp32, no margin", partial(ours, exhaustive)
        yield f"yomiwake, {precision}", partial(ours, exported)
        if find_spec("ctranslate2"):
            folder = Path(scratch.enter_context(TemporaryDirectory()))
            yield (
                f"CTranslate2, {precision}, unconstrained",
                partial(_ctranslate2, model, vocabulary, precision, folder, args),
            )


def _ours(bundle: Bundle, *, beam: int, threads: int) -> Run:
    engine = PaperEngine(bundle, device="cpu", threads=threads)
    return lambda texts: [output.tokens for output in engine.generate([Piece(text) for text in texts], beam=beam)]


def _ctranslate2(model: T5, vocabulary: Vocabulary, precision: str, folder: Path, args: argparse.Namespace) -> Run:
    import ctranslate2
    from ctranslate2.converters.transformers import T5Loader

    # Tokens are named by their ids, so that the converter needs no tokenizer of transformers.
    spec, names = T5Loader().get_model_spec(model), [str(id_) for id_ in range(len(vocabulary))]
    spec.register_source_vocabulary(names)
    spec.register_target_vocabulary(names)
    spec.config.bos_token = spec.config.decoder_start_token = str(PAD)
    spec.config.eos_token, spec.config.unk_token = str(EOS), str(UNKNOWN)
    spec.validate()
    spec.optimize()
    spec.save(str(folder))
    compute_type = {"fp32": "float32", "int8": "int8"}[precision]
    translator = ctranslate2.Translator(str(folder), compute_type=compute_type, intra_threads=args.threads)

    def run(texts: list[str]) -> list[list[int]]:
        sources = [list(map(str, vocabulary.source(text))) for text in texts]
        results = translator.translate_batch(
            sources, beam_size=args.beam, length_penalty=0, max_decoding_length=512, return_end_token=True
        )
        return [list(map(int, result.hypotheses[0])) for result in results]

    return run


if __name__ == "__main__":
    main()
