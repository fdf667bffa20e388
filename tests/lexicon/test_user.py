import openpyxl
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
        ("良い,いい", "良かった", "良かった よかった 良い タ形"),
        ("格好良い,かっこいい,形容詞", "格好良い", "格好良い かっこいい 格好良い 基本形"),
        ("得る,うる", "得た", "得た えた 得る タ形"),
        ("得る,うる", "得る", "得る うる 得る 基本形"),
        ("行く,ゆく", "行った", "行った いった 行く タ形"),
        ("来る,くる", "来た", "来た きた 来る タ形"),
        ("遣って来る,やってくる,動詞", "遣って来ない", "遣って来 やってこ 遣って来る 未然形"),
    ],
)
def test_verbs_and_adjectives_inflect(analyze, row, text, expected):
    word = analyze(row, text)[0]
    assert [word.surface, word.reading, word.lemma, word.conj_form] == expected.split()


def test_latin_letters_match_in_any_case_but_not_as_other_english_words(analyze):
    rows = "Nintendo Switch,すいっち\nIT,あいてぃー\nAI,えーあい\nAi,あい\nm,めーとる"
    assert analyze(rows, "NINTENDO switchのitとAiとAI").reading == "すいっちのあいてぃーとあいとえーあい"
    assert analyze(rows, "İのnintendo switch")[-1].lemma == "Nintendo Switch"
    assert not any(word.semantics for word in analyze(rows, "let it be、M"))


def test_a_repeated_row_matches_once():
    dictionary = UserDictionary.from_rows([{"surface": "ググる", "reading": "ぐぐる"}] * 50)
    assert [match.form for match in dictionary.find("ググる")] == ["語幹", "基本形"]


@pytest.mark.parametrize("header", ["氏名,フリガナ,部署", "社員名簿\nName,カナ,部署", "単語,読み,名前"])
def test_a_header_with_everyday_names_is_no_entry(analyze, header):
    words = analyze(f"{header}\n月見里,ヤマナシ,営業部\n", "月見里の氏名")
    assert (words[0][1:3], words[-1].semantics) == (("やまなし", "月見里"), "")


@pytest.mark.parametrize("header", ["得意先,フリガナ", "顧客,カナ", "Item,よみ", "なまえ,よみかた"])
def test_a_header_with_unknown_names_is_refused(analyze, header):
    with pytest.raises(InputError, match=r"line 1: .* looks like a header"):
        analyze(f"{header}\n月見里,ヤマナシ\n", "猫")


@pytest.mark.parametrize("row", ["華菜,かな", "かな,かな,人名", "黄泉,よみ", "振り仮名,ふりがな"])
def test_an_entry_that_is_read_like_a_heading_stays_an_entry(analyze, row):
    surface, reading, *_ = row.split(",")
    (word,) = analyze(f"{row}\n", surface)
    assert (word.reading, word.semantics.split()[0]) == (reading, "ユーザ辞書")


def test_every_sheet_of_entries_is_read_and_a_bad_row_is_named_by_its_sheet(tmp_path):
    workbook = openpyxl.Workbook()
    sheets = {"people": [["読み", "単語"], ["ねこ", "猫"]], "log": [["2031-04-01", "added"]], "more": [["犬", "いぬ"]]}
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "words.xlsx")
    assert [word[:2] for word in UserDictionary.read(tmp_path / "words.xlsx").words] == [("猫", "ねこ"), ("犬", "いぬ")]
    workbook["more"].append(["鳥"])
    workbook.save(tmp_path / "words.xlsx")
    with pytest.raises(InputError, match="sheet more, line 2: the reading is missing"):
        UserDictionary.read(tmp_path / "words.xlsx")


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
