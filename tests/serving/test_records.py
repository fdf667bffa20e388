"""The furigana, formats and choices of a request."""

from typing import get_args

import orjson
import pytest
from pydantic import ValidationError
from support.engines import toy_analyzer

from yomiwake.serving import answers
from yomiwake.serving.records import Options, fields
from yomiwake.serving.schema import AnalyzeRequest, Format

analyzer = toy_analyzer()


def record_of(text, **options):
    request = AnalyzeRequest(texts=[text], **options)
    return fields(analyzer.analyze(text), Options(0, request.furigana, request.formats, request.choices))


def test_a_number_carries_the_furigana_of_its_counter():
    words = record_of("2人の猫", furigana=True)["morphemes"]
    assert [word["furigana"] for word in words] == [[("2人", "ふたり")], [], [("の", None)], [("猫", "ねこ")]]


def test_a_choice_changes_the_word_and_every_format_and_stays_text():
    choices = [
        {"start": 0, "end": 2, "reading": "<ひとけ>", "canonical": None},
    ]
    record = record_of("人気の猫", choices=choices, formats=["kana", "html"])
    assert (record["morphemes"][0]["canonical"], record["morphemes"][0]["pos"]) == (None, "名詞")
    assert record["kana"] == "<ひとけ>のねこ"
    assert record["html"].startswith("<ruby>人気<rt>&lt;ひとけ&gt;</rt></ruby>の")


@pytest.mark.parametrize(
    ("text", "spans", "expected"),
    [
        ("2人の猫", [(0, 2, "ににん")], "2人(ににん)の猫(ねこ)"),
        ("機械学習の猫", [(0, 4, "えむえる")], "機械学習(えむえる)の猫(ねこ)"),
        ("辛かった", [(0, 1, "つら")], "辛(つら)かった"),
        ("走り去る", [(2, 3, "い"), (0, 1, "わ")], "走(わ)り去(い)る"),
    ],
)
def test_a_choice_may_cover_several_words_or_part_of_one(text, spans, expected):
    choices = [{"start": start, "end": end, "reading": reading} for start, end, reading in spans]
    record = record_of(text, choices=choices, formats=["brackets"])
    assert (record["brackets"], record.get("unapplied_choices")) == (expected, None)


def test_speech_does_not_read_a_chosen_number_anew():
    assert (
        record_of("2人", choices=[{"start": 0, "end": 2, "reading": "ににん"}], formats=["speech"])["speech"]
        == "ニニン"
    )


def test_a_choice_is_reported_if_it_overlaps_another_leaves_its_sentence_or_joins_words_without_kana():
    spans = [(0, 2, "ひとけ"), (1, 3, "あ"), (2, 4, "x"), (4, 6, "あ"), (6, 9, "あ"), (20, 21, "あ")]
    choices = [{"start": start, "end": end, "reading": reading} for start, end, reading in spans]
    record = record_of("人気の猫。東京", choices=choices, formats=["kana"])
    assert record["kana"] == "ひとけのねこ。とうきょう"
    assert record["unapplied_choices"] == [[start, end] for start, end, _ in spans[1:]]


def test_choices_and_formats_hold_across_slices(monkeypatch):
    monkeypatch.setattr(answers, "SLICE_CHARACTERS", 6)
    spans = [(1, 0), (2, 8), (3, 0)]
    choices = [{"text": text, "start": start, "end": start + 1, "reading": "にゃ"} for text, start in spans]
    request = AnalyzeRequest(texts=["猫", "猫", "猫が見える。猫と猫", "猫"], formats=["anki"], choices=choices)
    written = [
        [each.other_fields["anki"]] if each.other_fields else [r["anki"] for r in orjson.loads(b"[%b]" % each.json)]
        for each in answers.answer(analyzer, list(answers.slices(analyzer, request)))
    ]
    assert written == [["猫[ねこ]", "猫[にゃ]"], ["猫[ねこ]が 見[み]える。"], [" 猫[ねこ]と 猫[にゃ]"], ["猫[にゃ]"]]


@pytest.mark.parametrize("options", [{"formats": ["pdf"]}, {"choices": [{"start": 0, "end": 1, "reading": ""}]}])
def test_an_unknown_format_or_an_empty_reading_is_refused(options):
    with pytest.raises(ValidationError):
        AnalyzeRequest(texts=["猫"], **options)


@pytest.mark.parametrize("name", get_args(Format))
def test_the_parts_of_a_long_text_join_into_what_the_whole_gives(name, monkeypatch):
    text = "猫が見える。猫と東京。\n東京の猫が来た。"
    monkeypatch.setattr(answers, "SLICE_CHARACTERS", 10)
    parts = answers.answer(analyzer, list(answers.slices(analyzer, AnalyzeRequest(texts=[text], formats=[name]))))
    assert len(parts) == 3
    assert "".join(part.other_fields[name] for part in parts) == record_of(text, formats=[name])[name]
