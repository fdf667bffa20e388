"""The page in Chromium, served over the stand-in engine."""

import csv
import io
import random
import re
import shutil
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from support.engines import LongestMatchEngine

from yomiwake import Analyzer
from yomiwake.formats.marked import Mark, read_lines
from yomiwake.furigana import Furigana, render
from yomiwake.serving.app import create_app
from yomiwake.serving.limits import Limits
from yomiwake.serving.model import ServedModel
from yomiwake.serving.service import Service

MORE_WORDS = """
会議 かいぎ 会議 名詞 サ変名詞
行った おこなった 行う 動詞 * 子音動詞ワ行 タ形
辛い からい 辛い 形容詞 * イ形容詞アウオ段 基本形
月見 つきみ 月見 名詞 普通名詞
里 さと 里 名詞 普通名詞
道 みち 道 名詞 普通名詞
山 やま 山 名詞 普通名詞
清 せい 清 名詞 人名
日 にち 日 接尾辞 名詞性名詞助数辞
円 えん 円 接尾辞 名詞性名詞助数辞
"""
OTHER_WORDS = {
    "人気": [("ひとけ", "人気/ひとけ")],
    "辛い": [("つらい", "辛い/つらい")],
    "こうえん": [("こうえん", f"{spelling}/こうえん") for spelling in ("公演", "好演", "後援", "講演", "高遠", "公園")],
}
expect.set_options(timeout=30_000)


class Engine(LongestMatchEngine):
    """It is torn between a word and its ``OTHER_WORDS``."""

    def __init__(self):
        super().__init__()
        self.lexicon |= {line.split()[0]: line for line in MORE_WORDS.strip().splitlines()}

    def _words(self, piece, alternatives):
        for best in super()._words(piece, 0):
            others = OTHER_WORDS.get(best.surface, [])
            best = best._replace(confidence=0.5) if others else best
            others = [best._replace(reading=said, canonical=meant) for said, meant in others[:alternatives]]
            yield best._replace(alternatives=tuple(others))


analyzer = Analyzer.from_engine(Engine())


@pytest.fixture(scope="module")
def url():
    service = Service(ServedModel(None, lambda _: analyzer), Limits(body_bytes=40_000))
    server = uvicorn.Server(uvicorn.Config(create_app(service), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def tab(url):
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        opened = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        opened.on("dialog", lambda unsaved_work: unsaved_work.accept())
        yield opened
        browser.close()


@pytest.fixture
def page(url, tab):
    addresses, faults = [], []
    tab.on("request", lambda request: addresses.append(request.url))
    tab.on("pageerror", lambda error: faults.append(error))
    tab.set_viewport_size({"width": 1000, "height": 600})
    tab.goto(url)
    expect(tab.locator("#model")).to_contain_text("compact model")
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.emulate_media(media="screen")
    tab.evaluate("sessionStorage.clear()")
    assert faults == []
    assert all(address.startswith(url) for address in addresses)


def submit(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")


def analyse(page, text):
    submit(page, text)
    expect(page.locator("#status")).not_to_contain_text("Analysing")


def word(page, text, index=0):
    return page.locator(".word", has_text=text).nth(index)


def choose(page, text, option, index=0):
    word(page, text, index).click()
    page.locator(".option", has_text=option).click()
    expect(page.locator("#editor")).to_be_hidden()


def type_reading(page, reading, key="Enter"):
    page.fill("#typed", reading)
    page.press("#typed", key)
    expect(page.locator("#editor")).to_be_hidden()


def expect_corrected(page, *texts):
    expect(page.locator("#furigana .corrected")).to_have_text(list(texts))


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path())


def saved_corrections(page):
    page.locator("#corrections").evaluate("list => list.open = true")
    return saved(page, "#save-corrections").read_text(encoding="utf-8")


def copied(page, style):
    page.select_option("#format", style)
    page.locator("#status").evaluate("status => status.textContent = ''")
    page.click("#copy")
    expect(page.locator("#status")).to_have_text("Copied.")
    return clipboard(page)


def clipboard(page, kind="text/plain"):
    return page.evaluate("async kind => (await (await navigator.clipboard.read())[0].getType(kind)).text()", kind)


def pick(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def drop(page, name, content):
    page.evaluate(
        """([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [name, list(content)],
    )


def test_the_example_is_tried_but_never_joins_what_is_typed(page):
    analyse(page, "")
    expect(page.locator("#furigana ruby", has_text="2人")).to_have_text("2人ふたり")
    expect(page.locator("#words")).to_contain_text("こうえん/こうえん")
    assert page.input_value("#text") == ""


def test_every_word_opens_by_keyboard_and_other_keys_keep_their_jobs(page):
    analyse(page, "猫が謎の人気\n" + "猫\n" * 30)
    words, press = page.locator(".word"), page.keyboard.press
    page.focus("#next-doubtful")
    for key, place in ("Tab", 0), ("ArrowRight", 1), ("ArrowLeft", 0), *(("ArrowRight", each) for each in range(1, 5)):
        press(key)
        expect(words.nth(place)).to_be_focused()
    press("Enter")
    expect(page.locator(".option")).to_have_count(2)
    press("ArrowDown")
    press("Enter")
    expect(words.nth(4)).to_have_text("人気ひとけ")
    expect(words.nth(4)).to_be_focused()
    press("Space")
    expect(page.locator(".option", has_text="ひとけ")).to_be_focused()
    press("Escape")
    expect(page.locator("#editor")).to_be_hidden()
    press("Tab")
    expect(page.locator("#analysis summary")).to_be_focused()
    press("Shift+Tab")
    expect(words.nth(4)).to_be_focused()
    press("PageDown")
    page.wait_for_function("() => scrollY > 200")


def test_a_key_steps_through_the_doubtful_readings_and_a_correction_goes_to_every_place(page):
    analyse(page, "こうえんの道に辛いパン。人気の猫。辛かった。辛いと人気。")
    expect(page.locator("#doubtful-count")).to_have_text(
        "4 readings to check"
    )  # The reading of こうえん is in no doubt.
    press = page.keyboard.press
    page.focus("#next-doubtful")
    for key, surface in ("n", "辛い"), ("n", "人気"), ("p", "辛い"):
        press(key)
        expect(page.locator("#editor-word")).to_have_text(surface)
    expect(page.locator(".option")).to_have_count(2)
    press("ArrowDown")
    press("Shift+Enter")
    expect_corrected(page, "辛つらい", "辛つらかった", "辛つらい")
    press("n")
    page.check("#everywhere")
    type_reading(page, "じんき")
    expect(page.locator("#doubtful-count")).to_have_text("Nothing to check")
    press("Control+z")
    expect_corrected(page, "辛つらい", "辛つらかった", "辛つらい")


def test_a_reading_is_typed_for_what_is_shown_as_one_word_or_for_several(page):
    analyse(page, "1日に会議を行った月見里さん")
    for text, reading in ("1日", "ついたち"), ("行", "い"):
        word(page, text).click()
        type_reading(page, reading)
    word(page, "月見").click()
    page.click("#join-next")
    page.fill("#typed", "yamanashi")
    page.press("#typed", "Enter")
    expect(page.locator("#editor-note")).to_contain_text("hiragana or katakana")
    type_reading(page, "ﾔﾏﾅｼ")
    expect_corrected(page, "1日ついたち", "行いった", "月見里やまなし")
    assert copied(page, "kana") == "ついたちにかいぎをいったやまなしさん"
    assert saved_corrections(page) == "{1日|ついたち}に会議を{行った|いった}{月見里|やまなし}さん\n"


def test_a_typed_reading_may_leave_out_the_kana_of_its_word(page):
    cases = [
        ["行った", "いった", [], "いった"],
        ["言い", "い", [], "いい"],
        ["お願い", "ねが", [], "おねがい"],
        ["可愛い", "かわい", ["かわいい"], "かわいい"],
        ["消しゴム", "け", [], "けしごむ"],
        ["一ヶ", "いっこ", [], "いっこ"],
        ["は", "わ", [], "わ"],
    ]
    script = "cases => import('/static/kana.js').then(kana => cases.map(each => kana.wholeReading(...each)))"
    assert page.evaluate(script, cases) == [case[-1] for case in cases]


def test_a_correction_stays_with_its_word_through_edits_and_a_reload(page):
    analyse(page, "人気の猫と人気のない道。東京に人気。")
    choose(page, "人気", "ひとけ", index=1)
    for text, expected in {
        "𠮷と人気の猫と、人気のない山道に。東京に人気。": "𠮷と人気の猫と、{人気|ひとけ}のない山道に。\n",
        "東京に人気。\n猫。人気のない山道に。": "{人気|ひとけ}のない山道に。\n",
        "東京に人気。\n猫。人気が見える。": "{人気|ひとけ}が見える。\n",
    }.items():
        analyse(page, text)
        expect_corrected(page, "人気ひとけ")
        assert saved_corrections(page) == expected
    page.reload()
    expect(page.locator(".word", has_text="人気")).to_have_text(["人気にんき", "人気ひとけ"])


def test_a_correction_follows_its_word_through_any_one_edit_elsewhere(page):
    chance, cases = random.Random(0), []
    for _ in range(300):
        before, after, inserted = (
            "".join(chance.choices("猫がの道を歩く。", k=chance.randrange(20))) for _ in range(3)
        )
        sides = [before, after]
        side = chance.randrange(2)
        start, end = sorted(chance.randint(0, len(sides[side])) for _ in range(2))
        sides[side] = sides[side][:start] + inserted + sides[side][end:]
        correction = {"before": before.split("。")[-1], "surface": "人気", "after": re.match("[^。]*。?", after)[0]}
        old, new = (re.findall("[^。]*。|[^。]+", "人気".join(each)) for each in ((before, after), sides))
        cases.append([[correction | {"place": before.count("。")}], old, new, sides[0].count("。")])
    script = "cases => import('/static/corrections.js').then(it => cases.map(each => it.relocated(...each)[0].place))"
    assert [case for case, place in zip(cases, page.evaluate(script, cases), strict=True) if place != case[-1]] == []


def test_a_correction_whose_sentence_is_gone_is_reported_listed_and_not_saved(page):
    analyse(page, "人気のない道。人気の猫。")
    choose(page, "人気", "ひとけ")
    word(page, "猫").click()
    type_reading(page, "にゃん")
    analyse(page, "人気の猫。東京は人気がたくさん。")
    expect(page.locator("#status")).to_contain_text("1 correction no longer fits")
    assert saved_corrections(page) == "人気の{猫|にゃん}。\n"
    expect(page.locator("#set-aside .context")).to_have_text("人気のない道。")
    page.check("#save-aside")
    assert saved_corrections(page) == "人気の{猫|にゃん}。\n{人気|ひとけ}のない道。\n"
    analyse(page, "人気の猫。人気のない道。")
    expect_corrected(page, "猫にゃん", "人気ひとけ")


def test_the_list_is_saved_for_adapt_and_can_be_edited_cleared_and_loaded(page, tmp_path):
    analyse(page, "𠮷{a|b}と人気。こうえんに猫。")
    choose(page, "人気", "ひとけ")
    choose(page, "こうえん", "公園")
    (file := tmp_path / "corrections.txt").write_text(saved_corrections(page), encoding="utf-8")
    assert [(line.text, line.marks) for line in read_lines(file)] == [
        ("𠮷{a|b}と人気。", (Mark(7, 9, "ひとけ"),)),
        ("こうえんに猫。", (Mark(0, 4, "こうえん", "公園"),)),
    ]
    page.fill("[aria-label='Reading of 人気']", "ジンキ")
    page.keyboard.press("Enter")
    expect_corrected(page, "人気じんき", "こうえん")
    page.click("[aria-label='Remove the correction of こうえん']")
    expect_corrected(page, "人気じんき")
    page.click("#clear-corrections")
    expect_corrected(page)
    pick(page, "#load-corrections", "c.txt", b"\xef\xbb\xbf" + file.read_bytes() + "{山|さん}\r\n".encode())
    expect(page.locator("#status")).to_have_text("Loaded 3 corrections. Not in this text, and set aside: 1.")
    assert saved_corrections(page) == file.read_text(encoding="utf-8")
    pick(page, "#load-corrections", "c.txt", "猫\n{猫|cat}".encode())
    expect(page.locator("#status")).to_contain_text("c.txt:2: the reading of 猫 is not in kana")


def test_what_is_copied_is_the_present_text_with_its_readings(page):
    analyse(page, "東京")
    text = "2人の猫と山猫が走り去る。<&>\n\n東京"
    page.fill("#text", text)
    expect(page.locator("#stale")).to_be_visible()
    for style in "anki", "aozora", "brackets", "html":
        assert copied(page, style) == render(analyzer.analyze(text), style)
    copied(page, "rich")
    assert "<ruby>2人<rp>(</rp><rt>ふたり</rt><rp>)</rp></ruby>の" in clipboard(page, "text/html")

    page.evaluate("""() => {
        const words = document.querySelectorAll(".word");
        getSelection().setBaseAndExtent(words[1].firstChild, 1, words[4].querySelector("ruby").firstChild, 1);
    }""")
    page.keyboard.press("Control+c")
    assert clipboard(page) == "猫(ねこ)と山(やま)"
    assert clipboard(page, "text/html").count("<ruby>") == 2

    analyse(page, "2人。こうえんに猫。")
    word(page, "猫").click()
    type_reading(page, "にゃん")
    assert (copied(page, "speech"), copied(page, "romaji")) == ("フタリ。コーエンニニャン。", "Futari. Kōen ni nyan.")


def test_an_authors_reading_is_shown_once_and_carried_to_the_name_elsewhere(page):
    analyse(page, "東京《とうきょう》の清《きよ》が行《い》った。清と｜人気《マジ》。")
    assert copied(page, "brackets") == "東京(とうきょう)の清(きよ)が行(い)った。清(きよ)と人気(マジ)。"
    word(page, "東京").click()
    expect(page.locator("#editor")).to_contain_text("The author gave this reading")
    word(page, "清", 1).click()
    type_reading(page, "きよし")
    expect_corrected(page, "清きよし")


def test_a_grade_and_known_words_leave_words_bare_and_a_handout_is_the_text_alone(page):
    analyse(page, "山《やま》の山に猫が見える。人気の東京")
    page.select_option("#grade", "1")
    expect(page.locator("#furigana rt")).to_have_text(["やま", "ねこ", "とうきょう"])
    expect(page.locator("#doubtful-count")).to_have_text("Nothing to check")
    page.click("#known-words summary")
    pick(page, "#load-known", "known.txt", "\ufeff猫\r\n".encode())
    expect(page.locator("#furigana rt")).to_have_text(["やま", "とうきょう"])
    page.reload()
    expect(page.locator("#furigana rt")).to_have_text(["やま", "とうきょう"])
    assert copied(page, "brackets") == "山(やま)の山に猫が見える。人気の東京(とうきょう)"
    page.emulate_media(media="print")
    assert page.inner_text("body").strip() == page.inner_text("#furigana").strip()


def test_pitch_accent_is_drawn_as_the_service_gives_it_and_follows_a_correction(page, url):
    analyse(page, "猫が見える。人気の道")
    page.check("#accent")
    expect(page.locator(".pitch").first).to_have_text("ねこ")
    choose(page, "人気", "ひとけ")
    request = {
        "texts": ["猫が見える。人気の道"],
        "accent": True,
        "choices": [{"start": 6, "end": 8, "reading": "ひとけ"}],
    }
    words = [
        each["speech"] for each in page.request.post(f"{url}/analyze", data=request).json()["results"][0]["morphemes"]
    ]
    lines = page.locator(".pitch > *").evaluate_all("""morae => morae.map(getComputedStyle).map(style => [
        style.borderTopColor === "rgba(0, 0, 0, 0)" ? "L" : "H", style.borderRightWidth !== "0px"
    ])""")
    assert lines == [[level, word["accent"] == mora] for word in words for mora, level in enumerate(word["pitch"], 1)]
    assert {level for level, _ in lines} == {"H", "L"}
    assert "".join(page.locator(".pitch").all_inner_texts()) == "ねこがみえるひとけのみち"
    assert copied(page, "brackets") == "猫(ねこ)が見(み)える。人気(ひとけ)の道(みち)"


def test_a_dropped_document_is_corrected_and_downloaded(page):
    document = '<p title="猫">猫が<em>見</em>える。</p>\r\n<p>𠮷と人気の<ruby>道<rt>どう</rt></ruby></p>'.encode()
    drop(page, "cats.html", document)
    expect(page.locator("#furigana")).to_contain_text("道どう")
    expected = Furigana(analyzer).add_to_bytes(document, name="cats.html")
    assert saved(page, "#download").read_bytes() == expected
    choose(page, "人気", "ひとけ")
    page.reload()
    expect_corrected(page, "人気ひとけ")
    assert saved(page, "#download").read_text("utf-8") == expected.decode().replace("にんき", "ひとけ").replace(
        "\r", ""
    )

    pick(page, "#open-document", "old.txt", "東京《とうきょう》の猫".encode("cp932"))
    expect(page.locator("#status")).to_contain_text("Choose its encoding")
    page.select_option("#encoding", "cp932")
    expect(page.locator("#furigana")).to_have_text("東京とうきょうの猫ねこ")
    assert saved(page, "#download").read_text("cp932") == "東京《とうきょう》の猫《ねこ》"


def test_a_long_text_has_all_its_furigana_and_its_whole_table_is_saved(page):
    analyse(page, ("猫が見える。" * 700 + "\n") * 2 + '="猫')
    assert page.locator("#furigana rt").count() == 2801
    page.click("#more")
    expect(page.locator("#more")).to_contain_text("1000 of 5603")
    content = saved(page, "#save-table").read_bytes().decode()
    header, *rows = csv.reader(io.StringIO(content.removeprefix("\ufeff")))
    assert (content[0], header[:2], len(rows)) == ("\ufeff", ["Word", "Reading"], 5603)
    assert [row[0] for row in rows[-3:]] == ["'=", '"', "猫"]
    analyse(page, "猫" * 14_000)
    expect(page.locator("#status")).to_contain_text("too much at once")


def test_markup_stays_text(page):
    markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>&amp;'
    analyse(page, markup)
    page.locator(".word").first.click()
    expect(page.locator("#editor-word")).to_have_text("<")
    assert page.locator("#furigana").text_content() == markup
    assert (page.locator("main img, main script").count(), page.title()) == (0, "yomiwake")


def test_a_number_is_never_broken_at_any_width(page):
    analyse(page, "猫は1,480円、東京は115兆1,978億円と12,345.67の猫が3,980円。" * 2)
    broken = """() => {
        const found = [], view = document.querySelector("#furigana");
        const walker = document.createTreeWalker(view, NodeFilter.SHOW_TEXT), characters = [];
        for (let node; (node = walker.nextNode()); ) {
            for (let at = 0; at < node.length && !node.parentElement.closest("rt"); at++) {
                const range = new Range();
                range.setStart(node, at), range.setEnd(node, at + 1);
                characters.push({ text: node.data[at], left: range.getBoundingClientRect().left });
            }
        }
        characters.reduce((before, next) => {
            const belongTogether = /[0-9,.兆億][0-9,.兆億円]|.[、。]/.test(before.text + next.text);
            if (belongTogether && next.left < before.left) found.push(next.text);
            return next;
        });
        return document.documentElement.scrollWidth > innerWidth ? ["too wide"] : found;
    }"""
    for width in 375, *range(320, 1000, 29):
        page.set_viewport_size({"width": width, "height": 600})
        assert (width, page.evaluate(broken)) == (width, [])


@pytest.mark.parametrize("width", [375, 1000])
def test_nothing_is_pushed_out_of_view(page, width):
    page.set_viewport_size({"width": width, "height": 600})
    analyse(page, f"https://example.com/{'a' * 300} 走り去るこうえん")
    page.locator(".word").last.click()
    expect(page.locator(".option")).to_have_count(7)
    edges = page.locator("td, th, .option > *").evaluate_all("all => all.map(e => e.getBoundingClientRect().right)")
    assert min(edges) > 0
    assert max(*edges, page.evaluate("document.documentElement.scrollWidth")) <= width


def test_repeated_presses_send_one_request_and_a_full_queue_is_waited_out(page):
    held = []
    page.route("**/analyze", lambda route: held.append(route), times=1)
    requests = []
    page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    with page.expect_request("**/analyze"):
        for _ in range(5):
            submit(page, "猫")
    expect(page.locator("#status")).to_have_text("Analysing…")
    assert requests == ["pasted", "analyze"]
    held[0].fulfill(status=503, json={"detail": "the queue is full"})
    expect(page.locator("#furigana")).to_have_text("猫ねこ")


def test_a_stalled_service_is_reported_and_the_work_stays_in_sight_and_can_be_saved(page):
    analyse(page, "人気")
    choose(page, "人気", "ひとけ")
    page.clock.install()
    page.route("**/analyze", lambda _: None, times=1)
    with page.expect_request("**/analyze"):
        submit(page, "東京の人気")
    page.clock.fast_forward(20_000)
    expect(page.locator("#status")).to_contain_text("does not answer after 15 seconds")
    expect(page.locator("#furigana .corrected")).to_be_visible()
    expect(page.locator("#stale")).to_be_visible()
    page.route("**/analyze", lambda route: route.abort(), times=1)
    assert saved_corrections(page) == "{人気|ひとけ}\n"
    analyse(page, "東京の人気")
    expect(page.locator("#furigana")).to_have_text("東京とうきょうの人気ひとけ")
