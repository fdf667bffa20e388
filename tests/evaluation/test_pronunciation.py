import pytest

from yomiwake.evaluation.pronunciation import percent_read_exactly, sounds_like


@pytest.mark.parametrize(
    ("reading", "said"),
    [
        ("とうきょうは", "トーキョーワ"),
        ("がっこうへ、いく。", "がっこーえ いく"),
        ("せんせいをみる", "せんせーおみる"),
        ("はなぢがつづく", "はなじがつずく"),
        ("そういう", "そーゆー"),
        ("ヴァイオリン", "ばいおりん"),
        ("おかあさん", "おかーさん"),
    ],
)
def test_a_spelling_sounds_like_its_pronunciation(reading, said):
    assert sounds_like(reading, said)


@pytest.mark.parametrize(
    ("reading", "said"),
    [("びる", "びーる"), ("きて", "きって"), ("びょういん", "びよーいん"), ("かう", "かー")],
)
def test_other_sounds_differ(reading, said):
    assert not sounds_like(reading, said)


def test_one_wrong_sound_costs_the_sentence():
    assert percent_read_exactly(["こめをかう", "べいをかう"], ["こめおかう"] * 2) == 50
