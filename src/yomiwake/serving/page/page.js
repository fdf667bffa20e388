// Ties the page together: correcting, the list of corrections, the reader's level, and picking up after a reload.
//
//   source.js → work.js (sentences.js, corrections.js) → view.js (furigana.js, table.js, list.js) → export.js

import { correctionAt, overlaps, relocated, spanOf, withAdded } from "./corrections.js";
import { byId, download } from "./dom.js";
import { closeEditor, onEdit, openEditor } from "./editor.js";
import "./export.js";
import { onPick, uploadOf } from "./files.js";
import { nextDoubtful, onOpen } from "./furigana.js";
import { currentLevel } from "./level.js";
import { onListEdit, savedText, showList } from "./list.js";
import { correctionsEverywhere } from "./places.js";
import { analyseText } from "./sentences.js";
import { askAboutDocument, modelInfo } from "./service.js";
import { analyse, analysed, hasSource, useText, useUpload } from "./source.js";
import { count, report, reporting } from "./status.js";
import { keep, kept } from "./storage.js";
import { onRowClick } from "./table.js";
import { showAll, showCorrected } from "./view.js";
import { changeCorrections, changeLevel, inText, undo, work } from "./work.js";

const [grade, known] = ["grade", "known"].map(byId);

async function change(update, message) {
  await changeCorrections(update);
  showCorrected(message);
}

async function correct({ sentence, span, surface, words }, option, { everywhere }) {
  const others = everywhere ? correctionsEverywhere(surface, words, option, work.sentences) : [];
  const added = withAdded(others, [correctionAt(sentence, span, option)]);
  const places = added.length > 1 ? ` in ${added.length} places` : "";
  await change((all) => withAdded(all, added), `${surface} is now read ${option.reading}${places}.`);
}

function uncorrect({ sentence, span }) {
  const isHere = (correction) => correction.place === sentence.place && overlaps(spanOf(correction), span);
  return change((all) => all.filter((each) => !isHere(each)), "The correction is removed.");
}

function step(direction) {
  const next = nextDoubtful(direction);
  if (next) openEditor(next.sentence, next.unit);
  else report("No doubtful reading is left.");
}

async function takeBack() {
  if (!work.history.length) return;
  closeEditor();
  await undo();
  showCorrected("Undone.");
}

async function saveCorrections() {
  // A sentence that was just deleted from the box must not be saved. Without the service, saving is what matters.
  if (hasSource()) await analysed();
  const text = savedText();
  if (text) download("corrections.txt", "text/plain", text);
  keep("saved", text);
}

/** The corrections go to those sentences of the text that are in the file. With no text, the file's is shown. */
async function loadCorrections(file) {
  const { text, marks } = await askAboutDocument("marks", await uploadOf(file));
  const sentences = await analyseText({ text, given: [] });
  const loaded = marks.flatMap(([start, end, reading, spelling]) => {
    const sentence = sentences.findLast((each) => each.start <= start);
    const span = { start: start - sentence.start, end: end - sentence.start };
    const labels = { canonical: spelling && `${spelling}/${reading}` };
    return { ...correctionAt(sentence, span, { reading, labels }), place: null };
  });
  if (!hasSource()) useText(text);
  if (!(await analysed())) return;
  const placed = relocated(loaded, [], work.texts);
  const missing = placed.length - inText(placed).length;
  const rest = missing ? ` Not in this text, and set aside: ${missing}.` : "";
  await change((all) => withAdded(all, placed), `Loaded ${count(loaded.length, "correction")}.${rest}`);
}

async function applyLevel(file = currentLevel().file) {
  report("Looking up the words…");
  await changeLevel({ grade: Number(grade.value) || null, typed: known.value.toWellFormed(), file });
  showAll();
}

function onKey(event) {
  if (event.target.matches("textarea, select, input:not([type=checkbox])") || event.altKey) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
  const action = { n: () => step(1), p: () => step(-1), "ctrl+z": event.shiftKey ? null : reporting(takeBack) }[key];
  if (!action || byId("result").hidden) return;
  event.preventDefault();
  action();
}

async function resume() {
  const [earlier, upload] = [kept("work"), kept("upload")];
  useText(kept("box") ?? byId("text").value);
  if (upload?.data) useUpload(upload);
  else keep("upload", upload);
  if (!earlier) return;
  Object.assign(work, { texts: earlier.texts, corrections: earlier.corrections });
  showList();
  [grade.value, known.value, byId("accent").checked] = [earlier.level.grade ?? "", earlier.level.typed, earlier.accent];
  await changeLevel(earlier.level);
  if (upload?.name && !upload.data) report(`Open ${upload.name} again to go on. Your corrections are kept.`);
  else await analyse();
}

onOpen(({ sentence, unit }) => openEditor(sentence, unit));
onRowClick(({ sentence, unit }, row) => openEditor(sentence, unit, row));
onEdit({ correct, uncorrect });
onListEdit({
  show: (correction) =>
    work.sentences[correction.place] && openEditor(work.sentences[correction.place], spanOf(correction)),
  replace: reporting((old, fresh) =>
    change((all) => all.map((each) => (each === old ? fresh : each)), "The correction is changed."),
  ),
  remove: reporting((old) => change((all) => all.filter((each) => each !== old), "The correction is removed.")),
});
byId("previous-doubtful").onclick = () => step(-1);
byId("next-doubtful").onclick = () => step(1);
byId("undo").onclick = reporting(takeBack);
byId("save-corrections").onclick = saveCorrections;
byId("clear-corrections").onclick = reporting(() =>
  change(() => [], "All corrections are removed. Undo brings them back."),
);
onPick(byId("load-corrections"), byId("corrections-file"), reporting(loadCorrections));
onPick(
  byId("load-known"),
  byId("known-file"),
  reporting(async (file) => applyLevel(await uploadOf(file))),
);
grade.onchange = byId("apply-known").onclick = reporting(() => applyLevel());
byId("forget-known").onclick = reporting(() => applyLevel(null));
document.addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => savedText() && savedText() !== kept("saved") && event.preventDefault());

reporting(resume)();
reporting(async () => {
  const info = await modelInfo();
  byId("model").textContent = `${info.kind} model ${info.digest.slice(0, 8)} on ${info.device}`;
})();
