// Ties the page together: analysing a text, choosing another analysis, and taking the result away.

import { closeChoices, openChoices } from "./choices.js";
import { byId, download } from "./dom.js";
import { elementOf, onOpen, redraw, showFurigana } from "./furigana.js";
import { markedLines, savable } from "./marked.js";
import { analyseText, corrected, isBlank, written } from "./sentences.js";
import { modelInfo } from "./service.js";
import { onRowClick, showTable, tableAsCsv } from "./table.js";

const [form, input, status, result, format, output, saveChoices] =
  ["input", "text", "status", "result", "format", "output", "save-choices"].map(byId);

let shown = { text: null, sentences: [] };
let pending = null; // The text being analysed, and the means to abandon it.
let wantedOutput = null; // The latest request for the text to copy, until the result or the format changes.
let hasUnsavedChoices = false;

function report(message, { failed = false } = {}) {
  status.textContent = message;
  status.classList.toggle("failed", failed);
}

function reportCounts() {
  const words = shown.sentences.flatMap((sentence) => sentence.words.filter((word) => !isBlank(word)));
  const doubtful = shown.sentences.flatMap((sentence) => sentence.words.filter((word) => sentence.isDoubtful(word)));
  const counts = `Words: ${words.length}. Doubtful: ${doubtful.length}. Open a word for other analyses.`;
  report(words.length ? counts : "No words.");
  const choices = [...corrected.values()].flatMap(savable).length;
  saveChoices.disabled = !choices;
  saveChoices.textContent = choices ? `Save choices (${choices})` : "Save choices";
}

async function analyse() {
  const text = (input.value || input.placeholder).toWellFormed();
  if (pending?.text === text) return;
  pending?.call.abort();
  const mine = (pending = { text, call: new AbortController() });
  closeChoices();
  if (text !== shown.text) {
    result.hidden = true;
    shown = { text: null, sentences: [] };
  }
  report("Analysing…");
  try {
    const sentences = await analyseText(text, mine.call.signal);
    if (pending !== mine) return;
    shown = { text, sentences };
    closeChoices();
    showFurigana(sentences);
    showTable(sentences);
    forgetOutput();
    result.hidden = !text.trim();
    reportCounts();
  } catch (error) {
    if (pending === mine) report(error.message, { failed: true });
  } finally {
    if (pending === mine) pending = null;
  }
}

function open(target, sentence, words) {
  openChoices(target, sentence, words, async (word, option) => {
    await sentence.choose(word, option);
    hasUnsavedChoices = true;
    if (!shown.sentences.includes(sentence)) return;
    closeChoices();
    redraw(sentence);
    showTable(shown.sentences, { keepLength: true });
    elementOf(sentence, word).focus({ preventScroll: true });
    forgetOutput();
    reportCounts();
  });
}

function forgetOutput() {
  wantedOutput = null;
  output.hidden = true;
}

/** Show the text in the format that is selected, and say whether it is there. */
async function showOutput() {
  const mine = (wantedOutput ??= written(shown.sentences, format.value));
  report("Writing…");
  try {
    const text = await mine;
    if (wantedOutput !== mine) return false;
    output.value = text;
    output.hidden = false;
    reportCounts();
    return true;
  } catch (error) {
    if (wantedOutput !== mine) return false;
    forgetOutput();
    report(error.message, { failed: true });
    return false;
  }
}

async function copy() {
  if (!(await showOutput())) return;
  try {
    await navigator.clipboard.writeText(output.value);
    report("Copied.");
  } catch {
    output.select(); // A browser refuses the clipboard to plain HTTP from another machine, and after a long wait.
    report("The text is selected: press Ctrl+C to copy it.");
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) form.requestSubmit();
});
onOpen(open);
onRowClick(open);
format.onchange = () => {
  forgetOutput();
  showOutput();
};
byId("copy").onclick = copy;
byId("save-table").onclick = () => download("words.csv", "text/csv", tableAsCsv());
saveChoices.onclick = () => {
  download("choices.txt", "text/plain", markedLines([...corrected.values()]));
  hasUnsavedChoices = false;
};
addEventListener("beforeunload", (event) => hasUnsavedChoices && corrected.size && event.preventDefault());

modelInfo().then(
  (info) => (byId("model").textContent = `${info.kind} model ${info.digest.slice(0, 8)} on ${info.device}`),
  (error) => report(error.message, { failed: true }),
);
