// Text with its readings, written out. A part is [base, reading], with a reading of null where there is none.

const AOZORA_KANJI = /^[\p{Script=Han}〆ヶ仝]+$/u; // What its readers take for the base of a reading that has no ｜.
const JOINS_AOZORA_KANJI = /[\p{Script=Han}\p{Variation_Selector}〆ヶ仝］〓]$/u;
const STARTS_ANKI_BASE = /(^|[\t\r\n>\]])$/; // Anywhere else, Anki needs a space before the base.
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

const escaped = (text) => text.replace(/[&<>"']/g, (sign) => ENTITIES[sign]);

/** How each style writes a base with its reading, after the text `previous`. They match `yomiwake furigana --style`. */
const STYLES = {
  html: (base, reading) => `<ruby>${escaped(base)}<rt>${escaped(reading)}</rt></ruby>`,
  anki: (base, reading, previous) => `${STARTS_ANKI_BASE.test(previous) ? "" : " "}${base}[${reading}]`,
  aozora: (base, reading, previous) =>
    `${AOZORA_KANJI.test(base) && !JOINS_AOZORA_KANJI.test(previous) ? "" : "｜"}${base}《${reading}》`,
  brackets: (base, reading) => `${base}(${reading})`,
};

export const isStyle = (format) => format in STYLES;

export function inStyle(parts, style) {
  let previous = "";
  const plain = style === "html" ? escaped : (text) => text;
  return parts
    .map(([base, reading]) => (previous = reading ? STYLES[style](base, reading, previous) : plain(base)))
    .join("");
}

/** HTML for a word processor. One that knows no ruby shows the readings in brackets. */
export function asRichText(parts) {
  const body = inStyle(parts, "html").replaceAll("<rt>", "<rp>(</rp><rt>").replaceAll("</rt>", "</rt><rp>)</rp>");
  const paragraphs = body
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => `<p lang="ja" style="margin:0">${line || "<br>"}</p>`);
  return `<meta charset="utf-8">${paragraphs.join("")}`;
}
