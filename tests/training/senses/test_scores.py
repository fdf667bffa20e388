import pandas as pd

from yomiwake.training.senses.scores import averages, breakdown, chi_square, difference, with_intervals


def answers(right, wrong, word="a"):
    return pd.DataFrame({"word": word, "correct": [True] * right + [False] * wrong})


def test_macro_weighs_words_alike_and_micro_instances():
    rows = pd.concat([answers(0, 1, "a"), answers(9, 0, "b")])
    assert averages(rows) == {"macro": 50, "micro": 90}
    assert list(breakdown({"m": rows}, "word").items()) == [
        ("b", {"instances": 9, "m": 100}),
        ("a", {"instances": 1, "m": 0}),
    ]


def test_chi_square_matches_the_formula():
    # 200 * (90 * 30 - 10 * 70)^2 / (100 * 100 * 160 * 40)
    assert chi_square(answers(90, 10), answers(70, 30)) == {"chi2": 12.5, "p": 0.000407}
    assert chi_square(answers(5, 0), answers(5, 0)) == {"chi2": 0, "p": 1}


def test_intervals_come_from_whole_documents():
    alike = pd.concat(answers(5, 5).assign(document=number) for number in range(20))
    unlike = pd.concat(answers(*((10, 0) if number % 2 else (0, 10))).assign(document=number) for number in range(20))
    assert with_intervals(alike)["micro_interval"] == "50.0 to 50.0"
    assert with_intervals(unlike)["micro_interval"] == "30.0 to 70.0"
    assert difference(unlike, unlike) == {"lead": 0, "lead_interval": "0.0 to 0.0"}
