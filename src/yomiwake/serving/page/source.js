// Where the text comes from: the box, or a document that the reader has opened. It is analysed from here.

import { byId } from "./dom.js";
import { closeEditor } from "./editor.js";
import { onDrop, onPick, runningText, uploadOf } from "./files.js";
import { report, reporting } from "./status.js";
import { keep } from "./storage.js";
import { showAll } from "./view.js";
import { changeText, work } from "./work.js";

const [form, box, accent, encoding] = ["input", "text", "accent", "encoding"].map(byId);

let upload = null; // The open document, if any.
let shown = null; // The { source, text } of what is shown.
let pending = null; // The { source, accent, call, done } of the analysis that is under way.

export const openUpload = () => upload;
export const hasSource = () => Boolean(upload || box.value.trim());
const currentSource = () => upload ?? (box.value || box.placeholder).toWellFormed();
const isCurrent = () => shown?.source === currentSource() && work.accent === accent.checked;

/** Make sure that what is shown is of the present text, and say whether it is. */
export const analysed = async () => (isCurrent() && !pending) || analyse();

/** Says whether it succeeded. Until it does, the last result stays, with its corrections. */
export function analyse() {
  const wanted = { source: currentSource(), accent: accent.checked };
  if (pending?.source === wanted.source && pending.accent === wanted.accent) return pending.done;
  pending?.call.abort();
  pending = { ...wanted, call: new AbortController() };
  return (pending.done = run(pending));
}

async function run(mine) {
  const {
    source,
    call: { signal },
  } = mine;
  const onProgress = (share) => share < 1 && !signal.aborted && report(`Analysing… ${Math.round(share * 100)}%`);
  closeEditor();
  report("Analysing…");
  try {
    const text = shown?.source === source ? shown.text : await runningText(source, signal);
    const lost = await changeText(text, { accent: mine.accent, signal, onProgress });
    if (shown?.source !== source) offerStyles(text.styles);
    shown = { source, text };
    showAll({ lost });
    return true;
  } catch (error) {
    if (!signal.aborted) report(error.message, { failed: true });
    return false;
  } finally {
    if (pending === mine) pending = null;
    showSource();
  }
}

function offerStyles(styles) {
  const select = byId("download-style");
  for (const option of select.options) option.hidden = option.disabled = !styles.includes(option.value);
  select.value = styles[0];
}

function showSource() {
  byId("typing").hidden = Boolean(upload);
  byId("document").hidden = byId("downloading").hidden = !upload;
  byId("document-name").textContent = upload?.name ?? "";
  encoding.value = upload?.encoding ?? "";
  const isStale = Boolean(shown) && shown.source !== currentSource();
  byId("stale").hidden = !isStale;
  byId("result").classList.toggle("stale", isStale);
}

export function useUpload(next) {
  upload = next;
  // A large file does not fit. Its name is then enough to ask for it again.
  if (!keep("upload", upload)) keep("upload", { name: upload?.name });
  showSource();
}

export function useText(text) {
  box.value = text;
  keep("box", text);
  useUpload(null);
}

const openFile = reporting(async (file) => {
  useUpload(await uploadOf(file));
  await analyse();
});

form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
box.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) form.requestSubmit();
};
box.oninput = () => {
  keep("box", box.value);
  showSource();
};
accent.onchange = analyse;
encoding.onchange = () => {
  useUpload({ ...upload, encoding: encoding.value || undefined });
  analyse();
};
byId("close-document").onclick = () => {
  useUpload(null);
  box.focus();
  if (box.value) analyse();
};
onPick(byId("open-document"), byId("document-file"), openFile);
onDrop((files) => (files.length === 1 ? openFile(files[0]) : report("Drop one document at a time.", { failed: true })));
