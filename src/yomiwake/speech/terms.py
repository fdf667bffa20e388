"""The names of letters, and the Latin terms that the dictionaries lack or misread."""

from yomiwake.readings.english import ENGLISH_NUMBERS
from yomiwake.text.kana import to_katakana


def _pairs(listing: str) -> dict[str, str]:
    items = (item.rsplit(":", 1) for item in listing.split())
    return {spelling: reading for spellings, reading in items for spelling in spellings.split("/")}


LETTER_NAMES = _pairs(
    """a:エー b:ビー c:シー d:ディー e:イー f:エフ g:ジー h:エイチ i:アイ j:ジェー k:ケー l:エル m:エム n:エヌ o:オー
    p:ピー q:キュー r:アール s:エス t:ティー u:ユー v:ブイ w:ダブリュー x:エックス y:ワイ z:ゼット"""
)

GREEK_NAMES = _pairs(
    """α:アルファ β:ベータ γ:ガンマ δ/∆:デルタ ε:イプシロン ζ:ゼータ η:イータ θ:シータ ι:イオタ κ:カッパ λ:ラムダ
    μ:ミュー ν:ニュー ξ:クサイ ο:オミクロン π:パイ ρ:ロー σ/ς/∑:シグマ τ:タウ υ:ウプシロン φ:ファイ χ:カイ ψ:プサイ
    ω:オメガ"""
)

EXACT_TERMS = _pairs(
    """2D:ツーディー 3D:スリーディー 4D:フォーディー 3G:スリージー 4G:フォージー 5G:ファイブジー 6G:シックスジー
    5W1H:ゴダブリューイチエイチ 2FA:ツーエフエー B2B/BtoB:ビートゥービー B2C/BtoC:ビートゥーシー
    C2C/CtoC:シートゥーシー P2P:ピアツーピア B1F:チカイッカイ B2F:チカニカイ B3F:チカサンカイ
    7-Eleven:セブンイレブン AKB48:エーケービーフォーティーエイト COVID-19:コビッドナインティーン
    NO:ノー GO:ゴー ON:オン OF:オブ MY:マイ UP:アップ TO:トゥー IN:イン THE:ザ AND:アンド YOU:ユー
    TOP:トップ ALL:オール ZIP:ジップ RAM:ラム NISA:ニーサ UNIQLO:ユニクロ Canon:キヤノン
    JSON:ジェイソン YAML:ヤムル JPEG:ジェイペグ MPEG:エムペグ ASCII:アスキー SaaS:サース PaaS:パース IaaS:イアース
    PhD/Ph.D:ピーエイチディー pH:ピーエイチ IoT:アイオーティー PM:ピーエム AM:エーエム"""
)
"""Terms in which the case of each letter matters."""

ABBREVIATIONS = _pairs(
    """No/no/NO:ナンバー Mr:ミスター Mrs:ミセス Ms:ミズ Dr:ドクター Prof:プロフェッサー St:セント Mt:マウント
    Jr:ジュニア Vol/vol/VOL:ボリューム Ver/ver/VER:バージョン vs/VS/Vs:バーサス etc:エトセトラ Inc:インク
    Co:カンパニー Ltd:リミテッド Fig/fig:フィギュア Op:オーパス feat:フィーチャリング p/pp:ページ"""
)
"""Words that a full stop follows without ending the sentence."""

TERMS = _pairs(
    """the:ザ an:アン to:トゥー do:ドゥー is:イズ am:アム as:アズ at:アット be:ビー he:ヒー if:イフ or:オア so:ソー
    us:アス no:ノー are:アー was:ワズ our:アワー i'm:アイム it's:イッツ let's:レッツ can't:キャント
    has:ハズ oh:オー i'll:アイル i've:アイブ we've:ウィーブ we'll:ウィール git:ギット airbnb:エアビーアンドビー
    mr:ミスター mrs:ミセス vs:バーサス ver:バージョン vol:ボリューム etc:エトセトラ app:アプリ
    www:ダブリューダブリューダブリュー co:シーオー ne:エヌイー ac:エーシー org:オーグ com:コム
    c++:シープラスプラス c#:シーシャープ node.js:ノードジェーエス uber:ウーバー kubernetes:クバネティス
    mcdonald's:マクドナルド nginx:エンジンエックス sql:エスキューエル
    pokemon:ポケモン ramen:ラーメン toshiba:トーシバ xbox:エックスボックス teams:チームズ phone:フォン
    1st:ファースト 2nd:セカンド 3rd:サード 4th:フォース 5th:フィフス 6th:シックスス 7th:セブンス 8th:エイス
    9th:ナインス 10th:テンス"""
)
"""Terms in any case but all capitals, by their lower case."""

NUMBER_NAMES = {str(value): to_katakana(name) for value, name in ENGLISH_NUMBERS.items() if value <= 12}
"""The numbers that are said in English after a Latin word: MP3, Windows 11."""
