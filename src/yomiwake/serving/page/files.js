// Files on their way to the service and back. An upload is { name, data, encoding }, with its content in base64.

import { askAboutDocument } from "./service.js";

const MAX_FILE_MEGABYTES = 20; // The service checks it too.

export async function uploadOf(file) {
  if (file.size > MAX_FILE_MEGABYTES * 1e6) {
    throw new Error(`${file.name} is larger than ${MAX_FILE_MEGABYTES} MB, which is the most that this page takes.`);
  }
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be opened. Choose one file, not a folder.`));
    reader.readAsDataURL(file);
  });
  return { name: file.name, data: file.size ? address.slice(address.lastIndexOf(",") + 1) : "" };
}

/** The running text of an upload or a string, with the readings that come with it: `{ text, given, styles }`. */
export async function runningText(source, signal) {
  const [route, request] = typeof source === "string" ? ["pasted", { text: source }] : ["read", source];
  const { text, authors, carried, styles = [] } = await askAboutDocument(route, request, signal);
  const spans = (rubies, isAuthors) => rubies.map(([start, end, reading]) => ({ start, end, reading, isAuthors }));
  return { text, styles, given: [...spans(authors, true), ...spans(carried, false)] };
}

/** The uploaded document with the readings of `parts`, whose bases are its running text. */
export async function withFurigana(upload, parts, style) {
  const rubies = [];
  let start = 0;
  for (const [base, reading] of parts) {
    const end = start + [...base].length;
    if (reading) rubies.push([start, end, reading]);
    start = end;
  }
  const { data, name } = await askAboutDocument("write", { ...upload, rubies, style });
  return { name, content: Uint8Array.from(atob(data), (character) => character.charCodeAt(0)) };
}

/** Call `take(file)` when the reader picks a file with this button. */
export function onPick(button, input, take) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    input.value = ""; // So that the same file can be picked again.
    if (file) take(file);
  };
}

/** Call `take(files)` when the reader drops files anywhere on the page. Text may still be dragged into the box. */
export function onDrop(take) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
}
