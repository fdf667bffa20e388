"""The table of kana, by vowel."""

A_ROW = "あかがさざただなはばぱまやらわゃ"
I_ROW = "いきぎしじちぢにひびぴみ＿りゐ＿"
U_ROW = "うくぐすずつづぬふぶぷむゆる＿ゅ"
E_ROW = "えけげせぜてでねへべぺめ＿れゑ＿"
O_ROW = "おこごそぞとどのほぼぽもよろをょ"
ROWS = A_ROW, I_ROW, U_ROW, E_ROW, O_ROW
_GAP = "＿"

VOWELS = {kana: row[0] for row in ROWS for kana in row if kana != _GAP}


def in_row(kana: str, row: str) -> str:
    """The kana with the same consonant and another vowel. It is empty if there is none."""
    column = next((each.index(kana) for each in ROWS if kana in each), None)
    return "" if column is None else row[column].replace(_GAP, "")
