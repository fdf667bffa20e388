// Taking the result away: copying, printing and saving. Each first analyses a text that has changed.

import { byId, download } from "./dom.js";
import { withFurigana } from "./files.js";
import { selectedParts } from "./furigana.js";
import { partsOf } from "./level.js";
import { asRichText, inStyle, isStyle } from "./notation.js";
import { written } from "./sentences.js";
import { analysed, openUpload } from "./source.js";
import { report, reporting } from "./status.js";
import { tableAsCsv } from "./table.js";
import { work } from "./work.js";

const RICH = "rich";

const [format, output] = ["format", "output"].map(byId);

const allParts = () => work.sentences.flatMap((sentence) => sentence.units.flatMap(partsOf));
const whenAnalysed = (action) => reporting(async () => (await analysed()) && action());

/** What the clipboard gets, by media type. A program that takes only plain text still gets the readings. */
function clipping(parts) {
  if (isStyle(format.value)) return { "text/plain": inStyle(parts, format.value) };
  return { "text/html": asRichText(parts), "text/plain": inStyle(parts, "brackets") };
}

async function copy() {
  const name = format.value;
  const isFurigana = name === RICH || isStyle(name);
  if (!isFurigana) report("Writing…");
  const content = isFurigana ? clipping(allParts()) : { "text/plain": await written(work.sentences, name) };
  Object.assign(output, { value: content["text/plain"], hidden: name === RICH });
  try {
    const blobs = Object.entries(content).map(([type, text]) => [type, new Blob([text], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    report("Copied.");
  } catch {
    // A browser refuses the clipboard to plain HTTP from another machine, and after a long wait.
    if (name === RICH) getSelection().selectAllChildren(byId("furigana"));
    else output.select();
    report("The text is selected: copy it with Ctrl+C, or from the menu.");
  }
}

async function downloadDocument() {
  report("Writing…");
  const { name, content } = await withFurigana(openUpload(), allParts(), byId("download-style").value);
  download(name, "application/octet-stream", content);
  report(`Downloaded as ${name}.`);
}

document.addEventListener("copy", (event) => {
  const parts = document.activeElement.matches("textarea, input:not([type=checkbox])") ? null : selectedParts();
  if (!parts) return;
  for (const [type, text] of Object.entries(clipping(parts))) event.clipboardData.setData(type, text);
  event.preventDefault();
});
format.onchange = () => (output.hidden = true);
byId("copy").onclick = whenAnalysed(copy);
byId("print").onclick = whenAnalysed(() => print());
byId("download").onclick = whenAnalysed(downloadDocument);
byId("save-table").onclick = whenAnalysed(() => download("words.csv", "text/csv", tableAsCsv()));
