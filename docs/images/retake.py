"""Take furigana.png and page.png again from real output. It needs the dev extra, Chromium and the Noto CJK fonts."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

FOLDER = Path(__file__).parent
YOMIWAKE = [sys.executable, "-m", "yomiwake"]

PARAGRAPH = (
    "4月1日の朝、私は妹と2人で川沿いの道を歩いて学校へ行った。"
    "その日は一日中よく晴れて、校庭では入学式を行っていた。"
    "桜の下に猫が3匹、大人たちの足もとで眠っていた。"
)
PARAGRAPH_STYLE = """
    body { margin: 0; }
    p { background: white; color: #1f2328; font: 26px/2.3 "Noto Serif CJK JP"; margin: 0; padding: 16px 28px 10px; }
    rt { color: #1f5fbf; font-family: "Noto Sans CJK JP"; }
"""
PAGE_TEXT = "4月1日、人気のない道で辛いカレーを1,480円で食べた。\n犬が3匹、一日中走っていた。帰りの道も人気がなかった。"


def take_furigana(browser: Browser) -> None:
    ruby = subprocess.check_output([*YOMIWAKE, "furigana"], input=PARAGRAPH, encoding="utf-8")
    page = browser.new_page(viewport={"width": 880, "height": 400}, device_scale_factor=2)
    page.set_content(f"<style>{PARAGRAPH_STYLE}</style><p lang=ja>{ruby}</p>")
    page.locator("p").screenshot(path=FOLDER / "furigana.png")


def take_page(browser: Browser) -> None:
    with subprocess.Popen([*YOMIWAKE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport={"width": 1000, "height": 800})
            page.goto(server.stdout.readline().split()[-1])
            page.fill("#text", PAGE_TEXT)
            page.click("text=Analyse")
            page.locator(".word", has_text="人気").first.click()
            page.locator(".option").nth(1).wait_for()
            page.screenshot(path=FOLDER / "page.png")
            page.close()
        finally:
            server.terminate()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        take_furigana(chromium)
        take_page(chromium)
