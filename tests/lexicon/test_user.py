import pytest
from support.engines import surfaces, toy_analyzer

from yomiwake import InputError, UserDictionary


@pytest.fixture
def analyze(tmp_path):
    def run(rows, text):
        (tmp_path / "words.csv").write_text(rows, encoding="utf-8")
        return toy_analyzer(user_dictionary=tmp_path / "words.csv").analyze(text)

    return run


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("機械学習,きかいがくしゅう", "機械学習|の|猫"),
        ("機械学習,きかいがくしゅう\n機械学習猫,ねこ", "機械学習猫|と|機械学習"),
        ("ゆめか,ゆめか", "ゆめか|が|来た"),
        ("ゆめは,ゆめは", "ゆめは|が|ゆめ|は|東京|と|ゆめは|君"),
        ("心愛,ここあ", "心愛|さん|が|来た"),
        ("ヨミワケ,よみわけ", "ヨミワケ|プロジェクト"),
        ("New York,にゅーよーく", "Ｎｅｗ　Ｙｏｒｋ|の|猫"),
        ("猫。東京,ねことうきょう", "猫。東京|に|来た"),
        (f"{'猫' * 60},ねこ", f"{'猫' * 60}|が"),
        ("京都,みやこ", "東京|都|と|京都"),
        ("えん,えん", "こうえん"),
        ("たく,たく", "たくさん"),
        ("AI,えーあい", "MAIL"),
        ("ロボ,ろぼ", "ロボット"),
        ("見る,みる", "見える"),
        ("example,れい", "https://example.com"),
    ],
)
def test_entries_win_only_as_whole_words(analyze, rows, words):
    assert surfaces(analyze(rows, words.replace("|", ""))) == words


def test_an_entry_keeps_the_models_tags_unless_it_gives_its_own(analyze):
    assert analyze("京都,ミヤコ", "京都")[0][:6] == ("京都", "みやこ", "京都", "京都/みやこ", "名詞", "地名")
    (word,) = analyze("単語\t品詞\t読み\t代表表記\t意味情報\n人気\t人名\tひとき\t仁木/ひとき\t社員\n", "人気")
    assert word[1:6] == ("ひとき", "人気", "仁木/ひとき", "名詞", "人名")
    assert word.semantics == "ユーザ辞書 社員"


def test_a_file_typed_by_hand_is_understood(analyze):
    (word,) = analyze("# names\n月見里\u200b, ヤマナシ, 人名\n", "月見里")
    assert word[1:6] == ("やまなし", "月見里", "月見里/やまなし", "名詞", "人名")


def test_entries_win_over_the_rules_for_numbers_and_emoji(analyze):
    assert analyze("109,まるきゅう\n🍣,すし", "１０９の🍣").reading == "まるきゅうのすし"


@pytest.mark.parametrize(
    ("row", "text", "expected"),
    [
        ("ググる,ぐぐる", "ググった", "ググった ぐぐった ググる タ形"),
        ("ググる,ぐぐる", "ｸﾞｸﾞらない", "ｸﾞｸﾞら ぐぐら ググる 未然形"),
        ("ググる,ぐぐる", "ググったらしい", "ググった ぐぐった ググる タ形"),
        ("ググる,ぐぐる", "ググれない", "ググれ ぐぐれ ググれる 未然形"),
        ("ググる,ぐぐる", "ググれ。", "ググれ ぐぐれ ググる 命令形"),
        ("ディスる,でぃする", "ディスられた", "ディスら でぃすら ディスる 未然形"),
        ("バエる,ばえる,,,,,母音動詞", "バエたい", "バエ ばえ バエる 基本連用形"),
        ("ぴえる,ぴえる,,,動詞", "ぴえます", "ぴえ ぴえ ぴえる 基本連用形"),
        ("エモい,えもい", "エモかった", "エモかった えもかった エモい タ形"),
        ("チル,ちる,,,形容動詞", "チルな猫", "チルな ちるな チルだ ダ列基本連体形"),
        ("辛い,つらい", "辛かった", "辛かった つらかった 辛い タ形"),
    ],
)
def test_verbs_and_adjectives_inflect(analyze, row, text, expected):
    word = analyze(row, text)[0]
    assert [word.surface, word.reading, word.lemma, word.conj_form] == expected.split()


def test_a_verb_leaves_the_noun_made_from_it(analyze):
    assert analyze("帰る,かえる", "帰りに")[0].pos == "名詞"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("犬", "the reading is missing"),
        (",いぬ", "the surface is empty"),
        ("いぬ,犬", "the reading '犬' is not in kana"),
        ("犬,1285,1285,5000,名詞", "the reading '1285' is not in kana"),
        ("犬,いぬ,,,名刺", "unknown part of speech '名刺'"),
        ("犬,いぬ,,,名詞,格助詞", "the subpos of a 名詞 is 普通名詞"),
        ("ググる,ぐぐる,,,動詞,,五段", "unknown conjugation type"),
        ("ググった,ぐぐった,,,動詞", "a verb is listed in its dictionary form"),
        ("ググる,ぐぐ,,,動詞", "the surface and reading of a 子音動詞ラ行 must be a stem followed by る"),
    ],
)
def test_a_bad_row_is_named_by_its_line(analyze, row, message):
    with pytest.raises(InputError, match=f"words.csv, line 3: {message}"):
        analyze(f"猫,ねこ\n\n{row}\n", "猫")


def test_rows_from_python_are_checked_too():
    assert len(UserDictionary.from_rows([{"surface": "猫", "reading": "ねこ", "pos": None}])) == 1
    with pytest.raises(InputError, match="row 1: unknown column 'cost'"):
        UserDictionary.from_rows([{"surface": "猫", "reading": "ねこ", "cost": "1"}])
