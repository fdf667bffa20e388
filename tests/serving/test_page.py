"""The page in Chromium, served over the stand-in engine."""

import csv
import io
import shutil
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from support.engines import LongestMatchEngine

from yomiwake import Analyzer
from yomiwake.formats.marked import Mark, read_lines
from yomiwake.serving.app import create_app
from yomiwake.serving.limits import Limits
from yomiwake.serving.model import ServedModel
from yomiwake.serving.service import Service

OTHER_WORDS = {
    "人気": [("ひとけ", "人気/ひとけ")],
    "こうえん": [("こうえん", f"{spelling}/こうえん") for spelling in ("公演", "好演", "後援", "講演", "高遠", "公園")],
}
expect.set_options(timeout=30_000)


class Engine(LongestMatchEngine):
    def _words(self, piece, alternatives):
        for word in super()._words(piece, 0):
            others = OTHER_WORDS.get(word.surface, [])[:alternatives]
            yield word._replace(
                alternatives=tuple(word._replace(reading=said, canonical=meant) for said, meant in others)
            )


@pytest.fixture(scope="module")
def url():
    service = Service(ServedModel(None, lambda _: Analyzer.from_engine(Engine())), Limits(body_bytes=40_000))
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
        opened.on("dialog", lambda unsaved_choices: unsaved_choices.accept())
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
    assert faults == []
    assert all(address.startswith(url) for address in addresses)


def submit(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")


def analyse(page, text):
    submit(page, text)
    expect(page.locator("#status")).not_to_contain_text("Analysing")


def choose(page, word, option):
    page.locator(".word", has_text=word).first.click()
    page.locator(".option", has_text=option).click()
    expect(page.locator("#choices")).to_be_hidden()


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_the_example_is_tried_but_never_joins_what_is_typed(page):
    assert page.input_value("#text") == ""
    analyse(page, "")
    expect(page.locator("#furigana ruby", has_text="2人")).to_have_text("2人ふたり")
    expect(page.locator("#words")).to_contain_text("こうえん/こうえん")


def test_every_word_opens_by_keyboard_and_other_keys_keep_their_jobs(page):
    analyse(page, "猫が謎の人気\n" + "猫\n" * 30)
    words, press = page.locator(".word"), page.keyboard.press
    page.focus(".word.doubtful")
    for key, place in ("Tab", 3), ("Shift+Tab", 2), ("ArrowLeft", 1), ("ArrowRight", 2), ("Tab", 3), ("Tab", 4):
        press(key)
        expect(words.nth(place)).to_be_focused()
    press("Enter")
    expect(page.locator(".option").first).to_be_focused()
    press("ArrowDown")
    press("Enter")
    expect(words.nth(4)).to_have_text("人気ひとけ")
    expect(words.nth(4)).to_be_focused()
    for way_out, place in (["Escape"], 4), (["ArrowDown"] * 3 + ["Tab"], 5):
        press("Space")
        expect(page.locator(".option").last).to_be_focused()
        for key in way_out:
            press(key)
        expect(words.nth(place)).to_be_focused()
        expect(page.locator("#choices")).to_be_hidden()

    words.first.click()
    expect(page.locator(".option")).to_be_focused()
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#furigana p'))")
    press("Control+c")
    assert clipboard(page).strip() == "猫が謎の人気"
    press("PageDown")
    page.wait_for_function("() => scrollY > 200")


def test_choices_change_what_is_copied_outlast_an_edit_and_are_saved_for_adapt(page):
    text = "𠮷{a|b}と人気。こうえんに猫。"
    analyse(page, text)
    choose(page, "人気", "ひとけ")
    choose(page, "こうえん", "公園")
    page.locator(".word", has_text="猫").click()
    page.fill("#choices input", "ニャン")
    page.press("#choices input", "Enter")
    expect(page.locator("#furigana .chosen")).to_have_text(["人気ひとけ", "こうえん", "猫にゃん"])
    lines = read_lines(saved(page, "#save-choices"))
    assert [(line.text, line.marks) for line in lines] == [
        ("𠮷{a|b}と人気。", (Mark(7, 9, "ひとけ"),)),
        ("こうえんに猫。", (Mark(0, 4, "こうえん", "公園"), Mark(5, 6, "にゃん"))),
    ]

    analyse(page, "2人。こうえんに猫。")
    for name, expected in {
        "anki": "2人[ふたり]。こうえんに 猫[にゃん]。",
        "aozora": "｜2人《ふたり》。こうえんに猫《にゃん》。",
        "brackets": "2人(ふたり)。こうえんに猫(にゃん)。",
        "html": "<ruby>2人<rt>ふたり</rt></ruby>。こうえんに<ruby>猫<rt>にゃん</rt></ruby>。",
        "kana": "ふたり。こうえんににゃん。",
        "speech": "フタリ。コーエンニニャン。",
        "romaji": "Futari. Kōen ni nyan.",
    }.items():
        page.select_option("#format", name)
        page.click("#copy")
        expect(page.locator("#status")).to_have_text("Copied.")
        assert clipboard(page) == expected
    page.locator(".word", has_text="猫").click()
    page.click("text=Undo choice")
    expect(page.locator(".word", has_text="猫")).to_have_text("猫ねこ")


def test_a_long_text_has_all_its_furigana_and_its_whole_table_is_saved(page):
    analyse(page, "猫が見える。" * 700 + '="猫')
    assert page.locator("#furigana rt").count() == 1401
    page.click("#more")
    expect(page.locator("#more")).to_contain_text("1000 of 2803")
    content = saved(page, "#save-table").read_bytes().decode()
    header, *rows = csv.reader(io.StringIO(content.removeprefix("\ufeff")))
    assert (content[0], header[:2], len(rows)) == ("\ufeff", ["Word", "Reading"], 2803)
    assert [row[0] for row in rows[-3:]] == ["'=", '"', "猫"]
    analyse(page, "猫" * 14_000)
    expect(page.locator("#status")).to_contain_text("over the limit")
    expect(page.locator("#result")).to_be_hidden()


def test_markup_stays_text(page):
    markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>&amp;'
    analyse(page, markup)
    page.locator(".word").first.click()
    expect(page.locator("#choices h2")).to_have_text("<")
    assert page.locator("#furigana").text_content() == markup
    assert (page.locator("main img, main script").count(), page.title()) == (0, "yomiwake")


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
    page.on("request", lambda request: requests.append(request))
    for _ in range(5):
        submit(page, "猫")
    expect(page.locator("#status")).to_have_text("Analysing…")
    assert len(requests) == 1
    held[0].fulfill(status=503, json={"detail": "the queue is full"})
    expect(page.locator("#furigana")).to_have_text("猫ねこ")


def test_a_stalled_service_is_reported_and_the_old_result_is_not_left_up(page):
    analyse(page, "猫")
    page.clock.install()
    page.route("**/analyze", lambda _: None, times=1)
    with page.expect_request("**/analyze"):
        submit(page, "東京")
    expect(page.locator("#result")).to_be_hidden()
    page.clock.fast_forward(20_000)
    expect(page.locator("#status")).to_contain_text("does not answer after 15 seconds")
    analyse(page, "東京")
    expect(page.locator("#furigana")).to_have_text("東京とうきょう")
