"""A small model-labelled corpus, built from templates, as sentences or as KNP files."""

from pathlib import Path
from random import Random

from yomiwake.annotation import Sentence, Word
from yomiwake.lexicon.grammar import juman_ids

# surface, reading, lemma, canonical form and the four tags
_WORDS = """
子ども こども 子ども 子供/こども 名詞 普通名詞 * *
先生 せんせい 先生 先生/せんせい 名詞 普通名詞 * *
記者 きしゃ 記者 記者/きしゃ 名詞 普通名詞 * *
友達 ともだち 友達 友達/ともだち 名詞 普通名詞 * *
公園 こうえん 公園 公園/こうえん 名詞 普通名詞 * *
講演 こうえん 講演 講演/こうえん 名詞 サ変名詞 * *
学校 がっこう 学校 学校/がっこう 名詞 普通名詞 * *
海 うみ 海 海/うみ 名詞 普通名詞 * *
橋 はし 橋 橋/はし 名詞 普通名詞 * *
箸 はし 箸 箸/はし 名詞 普通名詞 * *
本 ほん 本 本/ほん 名詞 普通名詞 * *
パン ぱん パン パン/ぱん 名詞 普通名詞 * *
行く いく 行く 行く/いく 動詞 * 子音動詞カ行促音便形 基本形
行った いった 行く 行く/いく 動詞 * 子音動詞カ行促音便形 タ形
帰る かえる 帰る 帰る/かえる 動詞 * 子音動詞ラ行 基本形
買った かった 買う 買う/かう 動詞 * 子音動詞ワ行 タ形
見る みる 見る 見る/みる 動詞 * 母音動詞 基本形
厚い あつい 厚い 厚い/あつい 形容詞 * イ形容詞アウオ段 基本形
古い ふるい 古い 古い/ふるい 形容詞 * イ形容詞アウオ段 基本形
が が が * 助詞 格助詞 * *
と と と * 助詞 格助詞 * *
に に に * 助詞 格助詞 * *
を を を * 助詞 格助詞 * *
は は は * 助詞 副助詞 * *
。 。 。 * 特殊 句点 * *
"""
_PEOPLE, _THINGS = "子ども|先生|記者|友達", "橋|箸|本|パン"
_TEMPLATES = (
    f"{_PEOPLE} と|が|は 公園|講演|学校|海 に 行く|行った|帰る 。",
    f"{_PEOPLE} が|は 厚い|古い {_THINGS} を 買った|見る 。",
)


def _word(line):
    surface, reading, lemma, canonical, *tags = (None if field == "*" else field for field in line.split())
    return Word(surface, (reading,), lemma, (canonical,) if canonical else (), *tags)


WORDS = {word.surface: word for word in map(_word, _WORDS.strip().split("\n"))}


def sentence(spaced, *, id="d-1", split="train", corpus="toy", document="d"):
    """The sentence for surfaces from ``WORDS`` with spaces between, such as ``"子ども と 公園 に 行く"``."""
    return Sentence(corpus, split, document, id, tuple(WORDS[surface] for surface in spaced.split()))


def sentences(count, *, seed=0, split="train", corpus="toy"):
    """Seeded sentences, three to a document."""
    random = Random(seed)
    made = []
    for index in range(count):
        spaced = " ".join(random.choice(slot.split("|")) for slot in random.choice(_TEMPLATES).split())
        document = f"doc{index // 3:03}"
        made.append(sentence(spaced, id=f"{document}-{index % 3 + 1}", split=split, corpus=corpus, document=document))
    return made


def knp_text(sentence, header=""):
    """The sentence as the public corpora write one: with phrase lines, and without canonical forms."""
    lines = [f"# S-ID:{sentence.id} {header}".rstrip(), "* -1D", "+ -1D"]
    for word in sentence.words:
        tags = " ".join(f"{tag or '*'} {number}" for tag, number in zip(word[4:8], juman_ids(*word[4:8]), strict=True))
        lines.append(f"{word.surface} {'/'.join(word.readings)} {word.lemma} {tags} NIL")
    return "\n".join([*lines, "EOS", ""])


def write_corpus(folder: Path, *, documents=30, seed=0) -> dict:
    """Write ``knp/docNNN.knp`` and split lists, a tenth each for dev and test. Returns the entry for params.yaml."""
    for name in ("knp", "id"):
        (folder / name).mkdir(parents=True)
    texts = {}
    for each in sentences(3 * documents, seed=seed):
        texts[each.document] = texts.get(each.document, "") + knp_text(each)
    for document, text in texts.items():
        (folder / "knp" / f"{document}.knp").write_text(text, encoding="utf-8")
    names, tenth = list(texts), max(1, documents // 10)
    for split, listed in {
        "train": names[: -2 * tenth],
        "dev": names[-2 * tenth : -tenth],
        "test": names[-tenth:],
    }.items():
        (folder / "id" / f"{split}.id").write_text("\n".join(listed) + "\n", encoding="utf-8")
    return {"path": str(folder), "splits": "id"}
