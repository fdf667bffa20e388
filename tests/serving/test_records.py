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
        {"start": 2, "end": 4, "reading": "ぬ"},
    ]
    record = record_of("人気の猫", choices=choices, formats=["kana", "html"])
    assert (record["morphemes"][0]["canonical"], record["morphemes"][0]["pos"]) == (None, "名詞")
    assert record["kana"] == "<ひとけ>のねこ"
    assert record["html"].startswith("<ruby>人気<rt>&lt;ひとけ&gt;</rt></ruby>の")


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
