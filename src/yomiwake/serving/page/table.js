// The table of words. A long one is shown in parts, and saved whole.

import { byId, element } from "./dom.js";
import { isBlank } from "./sentences.js";

const ROWS_AT_ONCE = 500;
const STARTS_A_FORMULA = /^\s*[=+\-@＝＋－＠]/;
const BOM = "\ufeff"; // Without it, Excel does not read CSV as UTF-8.

const [body, more] = [byId("words"), byId("more")];
const meaning = new WeakMap(); // The { sentence, unit, word } of each row.
let entries = [];

export const tags = (...names) => names.filter(Boolean).join("・");
export const percent = (share) => `${Math.round(share * 100)}%`;

export function showTable(sentences, { keepLength = false } = {}) {
  const count = Math.max(keepLength ? body.rows.length : 0, ROWS_AT_ONCE);
  entries = sentences.flatMap((sentence) =>
    sentence.units
      .filter((unit) => !isBlank(unit))
      .flatMap((unit) => unit.words.map((word) => ({ sentence, unit, word }))),
  );
  body.replaceChildren();
  addRows(count);
}

/** Call `open({ sentence, unit }, row)` when the reader clicks a row. */
export function onRowClick(open) {
  body.addEventListener("click", (event) => {
    const target = event.target.closest("tr");
    if (target && getSelection().isCollapsed) open(meaning.get(target), target);
  });
}

export function tableAsCsv() {
  const header = [...byId("table").tHead.rows[0].cells].map((cell) => cell.textContent.trim());
  const quoted = (cell) => `"${(STARTS_A_FORMULA.test(cell) ? `'${cell}` : cell).replaceAll('"', '""')}"`;
  return BOM + [header, ...entries.map(cells)].map((each) => `${each.map(quoted).join(",")}\r\n`).join("");
}

function cells({ unit, word }) {
  return [
    word.surface,
    word.reading,
    word.lemma,
    word.canonical ?? "",
    tags(word.pos, word.subpos),
    tags(word.conj_type, word.conj_form),
    unit.isCorrected ? "corrected" : unit.isAuthors ? "author's" : percent(word.confidence),
  ];
}

function addRows(count) {
  const shown = body.rows.length;
  for (const entry of entries.slice(shown, shown + count)) {
    const row = element(
      "tr",
      {},
      cells(entry).map((cell) => element("td", {}, [cell])),
    );
    row.classList.toggle("corrected", entry.unit.isCorrected);
    row.classList.toggle("doubtful", entry.unit.isDoubtful);
    meaning.set(body.appendChild(row), entry);
  }
  more.hidden = body.rows.length === entries.length;
  more.textContent = `Show more rows (${body.rows.length} of ${entries.length})`;
}

more.onclick = () => addRows(ROWS_AT_ONCE);
