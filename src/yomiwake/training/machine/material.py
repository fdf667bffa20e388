"""What the check trains: small presets, on sentences that need no download."""

from random import Random
from typing import Any

from yomiwake.analyzer import Analyzer
from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.design import Design
from yomiwake.runtime.bundle import open_bundle

_TRAINING = {"optimizer": "adamw_fused", "bf16": True}
_PRESETS: dict[str, dict[str, Any]] = {
    "compact": {
        "data": {"marked": None, "numbers": 0, "min_count": 1, "spell_from_dictionary": False},
        "network": {
            "embedding": 32,
            "width": 64,
            "dilations": [1, 2],
            "decoder_width": 32,
            "dropout": 0.1,
            "identity_dropout": 0.1,
        },
        "respell": 0.0,
        "batch_size": 16,
        "max_steps": 20,
        "learning_rate": 0.01,
        "export": {"beam": 1},
        **_TRAINING,
    },
    "paper": {
        "architecture": {"d_model": 64, "d_ff": 128, "d_kv": 16, "num_heads": 4, "num_layers": 2, "dropout_rate": 0.0},
        "vocabulary_size": 500,
        "excerpts": {"max_tokens": 128, "batch_tokens": 384},
        "aids": {"guided_attention": 0.3, "copying_start": True, "table_rate": 10},
        "max_steps": 200,
        "learning_rate": 0.003,
        "export": {"beam": 3, "beam_margin": 6, "check_sentences": 8},
        **_TRAINING,
    },
}

_SLOTS = (
    ("今朝、", "先週、", "その後、", "夕方に", ""),
    ("先生", "学生", "記者", "祖母", "友達", "店員"),
    ("が", "は", "も"),
    ("駅", "図書館", "市役所", "ホテル", "空港", "病院"),
    ("で",),
    ("新しい", "古い", "大きな", "珍しい", ""),
    ("地図", "雑誌", "カメラ", "時計", "写真", "切符"),
    ("を",),
    ("買った。", "探している。", "見つけた。", "借りました。", "売らなかった。"),
)


def preset_of(kind: str) -> dict[str, Any]:
    """A compact model gets the shipped one's candidates and features."""
    design = {part: names for part, names in Design.of(open_bundle()).to_settings().items() if part != "editions"}
    return _PRESETS[kind] | ({"design": design} if kind == "compact" else {})


def labelled_sentences(count: int, split: str) -> list[Sentence]:
    """Sentences from one template, as the shipped model analyses them on the CPU."""
    random = Random(split)
    texts = ["".join(map(random.choice, _SLOTS)) for _ in range(count)]
    sentences = []
    for number, analysis in enumerate(Analyzer(device="cpu").analyze_many(texts)):
        words = tuple(
            Word(
                word.surface,
                (word.reading,),
                word.lemma,
                (word.canonical,) if word.canonical else (),
                word.pos,
                word.subpos,
                word.conj_type,
                word.conj_form,
            )
            for word in analysis.morphemes
        )
        sentences.append(Sentence("template", split, str(number), str(number), words))
    return sentences
