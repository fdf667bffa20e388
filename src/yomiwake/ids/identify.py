"""The id of a word. It comes from the dictionaries alone, so it is the same with every model."""

import re

from yomiwake.ids.index import index
from yomiwake.ids.part_kana import noun_spelled_by
from yomiwake.ids.variants import Form, alike_in_katakana, filed_under, is_katakana, near_spellings, outline
from yomiwake.lexicon.conjugation import PLAIN, STEM, lemma_of
from yomiwake.lexicon.sudachi import listed_readings, listed_words
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.text.fit import as_spelled, fits, unvoiced
from yomiwake.text.kana import has_kanji
from yomiwake.text.old_kanji import with_usual_kanji
from yomiwake.text.patterns import A_LETTER

_JAPANESE = re.compile(A_LETTER)
_SPELLED_IN_KANA = ("指示詞", "接続詞")
"""JumanDIC gives these no canonical form, and SudachiDict files この under 此の."""


def word_id(word: Morpheme) -> str | None:
    if word.canonical is None:
        return None
    if word.lemma != word.surface and word.pos == "名詞" and _has_foreign_lemma(word):
        word = word._replace(lemma=word.surface, canonical=f"{word.surface}/{word.reading}")
    if word.pos == "名詞" and (full := _with_okurigana(word)):
        return _id_of(full, inflects=False)
    if listed := _id_as_read(word) or index().by_canonical.get(word.canonical or ""):
        return listed
    if word.subpos == "数詞" or not _JAPANESE.search(word.lemma):
        return word.canonical
    form = _dictionary_form(word)
    if word.pos in _SPELLED_IN_KANA and any(entry.pos == word.pos for entry in jumandic_table().lookup(form.reading)):
        return _listed_id(form) or f"{form.reading}/{form.reading}"
    if word.conj_type is None:
        return _id_of(form, inflects=False, name=word.subpos in NAME_TAGS)
    if word.conj_type.startswith("ナ") and form.spelling.endswith("だ") and form.reading.endswith("だ"):
        return _listed_id(form) or _id_by_stem(Form(form.spelling[:-1], form.reading[:-1]), word.conj_form == STEM)
    readings = _dictionary_readings(form.spelling)
    if not readings and word.conj_form == STEM:  # 問合せ is a noun, and no stem of 問合せす.
        return _id_of(Form(word.surface, word.reading), inflects=False)
    if readings and unvoiced(form.reading) not in map(unvoiced, readings):  # 引越 reads ひっこし only as a noun.
        form = Form(form.spelling, next((each for each in readings if each[0] == form.reading[0]), readings[0]))
    return _id_of(form, inflects=True)


def _has_foreign_lemma(noun: Morpheme) -> bool:
    """Slips in the corpora teach a model lemmas such as 対 for 空."""
    return has_kanji(noun.surface) and set(noun.lemma).isdisjoint(noun.surface)


def _id_as_read(word: Morpheme) -> str | None:
    """Slips in the corpora also give one reading the id of another: 上手だ/うわてだ for じょうず."""
    given, reading = Form.of(word.canonical or ""), lemma_of(word.reading, word.conj_type, word.conj_form)
    if not reading or given.spelling != word.lemma or unvoiced(given.reading) == unvoiced(reading):
        return None
    return _listed_id(Form(word.lemma, reading))


def _with_okurigana(noun: Morpheme) -> Form | None:
    """JumanDIC has 貸出 only as たいしゅつ. Read かしだし, it is a spelling of 貸し出し."""
    given = Form.of(noun.canonical or "")
    if given.spelling != noun.surface or len(noun.surface) < 2 or unvoiced(given.reading) == unvoiced(noun.reading):
        return None
    written = Form(noun.surface, noun.reading)
    filed = filed_under(written, inflects=False)
    return filed if filed and filed != written and outline(filed) == outline(written) else None


def _id_by_stem(stem: Form, is_bare: bool) -> str:
    """SudachiDict lists 真面目だ without its copula. A bare stem that is no such adjective is a noun."""
    usual = filed_under(stem, inflects=False) or stem
    adjective = _id_of(Form(f"{usual.spelling}だ", f"{usual.reading}だ"), inflects=True)
    tags = [word.part_of_speech() for word in listed_words(stem.spelling)]
    is_noun = is_bare and tags and not any("形状詞" in tag[0] + tag[2] for tag in tags)
    return _id_of(stem, inflects=False) if is_noun and not index().by_canonical.get(adjective) else adjective


def _dictionary_form(word: Morpheme) -> Form:
    """The spelling that the model gave, with the reading that the word really has."""
    given = Form.of(word.canonical or "")
    conj_type = "カ変動詞" if word.conj_type == "カ変動詞来" else word.conj_type
    reading = lemma_of(word.reading, conj_type, word.conj_form) or word.reading
    if given.spelling not in ("", word.lemma) and given.reading in _dictionary_readings(given.spelling):
        return given  # The paper's model generates canonical forms, such as 辿る for たどる.
    return Form(word.lemma, as_spelled(word.lemma) or (reading if fits(word.lemma, reading) else given.reading))


def _dictionary_readings(lemma: str) -> list[str]:
    entries = [entry for entry in jumandic_table().lookup(lemma) if entry.conj_form in (None, PLAIN)]
    return [entry.reading for entry in entries if not has_kanji(entry.reading)] + listed_readings(lemma)


def _id_of(form: Form, *, inflects: bool, name: bool = False) -> str:
    if listed := _listed_id(form):
        return listed
    if name and not is_katakana(form.spelling):  # Okurigana tell names apart, and ちはる is no spelling of 千春.
        usual = Form(with_usual_kanji(form.spelling), form.reading)
        usual = filed_under(usual, inflects=False, name=True) or usual
        usual = Form(with_usual_kanji(usual.spelling), usual.reading)
        return (usual != form and _listed_id(usual)) or str(usual)
    plain = unvoiced(form.reading)
    if plain != form.reading and has_kanji(form.spelling[0]) and _is_rendaku_of(Form(form.spelling, plain)):
        return _id_of(Form(form.spelling, plain), inflects=inflects)
    if listed := _id_of_spelling(form, name=name):
        return listed
    filed = _filed(form, inflects=inflects, name=name) or Form(with_usual_kanji(form.spelling), form.reading)
    if filed != form and (listed := _listed_id(filed) or _id_of_spelling(filed, name=name)):
        return listed
    return index().by_outline.get(outline(filed)) or str(filed)


def _filed(form: Form, *, inflects: bool, name: bool) -> Form | None:
    """Where SudachiDict files the word, or else the one listed word of which it may be a spelling."""

    def filed(spelling: str) -> Form | None:
        if spelling == form.spelling:
            return usual
        return filed_under(Form(spelling, form.reading), inflects=inflects, name=name)

    usual = filed_under(form, inflects=inflects, name=name)
    if is_katakana((usual or form).spelling):  # It lists カスタマ and カスタマー apart.
        usual = next(filter(None, map(filed, alike_in_katakana((usual or form).spelling))), usual)
    if usual or name:
        return usual
    found = set(filter(None, map(filed, near_spellings(form))))
    if len(found) == 1:
        return found.pop()
    noun = None if inflects else noun_spelled_by(form.spelling)
    return noun and filed_under(noun, inflects=False)


def _is_rendaku_of(plain: Form) -> bool:
    """Whether the word is listed without its voicing, as 暮らし is for the ぐらし of 都会暮らし."""
    has_okurigana = not has_kanji(plain.spelling[-1])
    return _listed_id(plain) is not None or (has_okurigana and plain.reading in listed_readings(plain.spelling))


def _listed_id(form: Form) -> str | None:
    return index().by_form.get(str(form))


def _id_of_spelling(form: Form, *, name: bool) -> str | None:
    """JumanDIC lists the word in this spelling, though the model gave it other tags. The name ユリ is no 百合."""
    listed = index().by_spelling.get(str(form))
    return listed if listed and (not name or is_katakana(listed.partition("/")[0])) else None
