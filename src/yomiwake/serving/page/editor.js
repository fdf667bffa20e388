// The panel in which the reader corrects one word: by choosing a reading, or by typing one.

import { byId, element } from "./dom.js";
import { elementAt } from "./furigana.js";
import { hasKanji, wholeReading } from "./kana.js";
import { otherFormsOf, placesOf } from "./places.js";
import { labelsOf, optionsFor, readingOf, unitsIn } from "./sentences.js";
import { percent, tags } from "./table.js";
import { work } from "./work.js";

const MARGIN_PX = 8;

const [panel, list, form, typed, note, everywhere] = [
  "editor",
  "options",
  "own-reading",
  "typed",
  "editor-note",
  "everywhere",
].map(byId);

/** What is open: { sentence, span, units, words, surface, options, anchor }. */
let open = null;
let handlers = {};

/** `correct(target, option, { everywhere })` and `uncorrect(target)` make the change, or throw an error to show. */
export const onEdit = (given) => (handlers = given);

/** Open the units of a span, under `anchor` or else under the first of them. */
export async function openEditor(sentence, { start, end }, anchor) {
  closeEditor();
  const units = unitsIn(sentence, { start, end });
  const span = { start: units[0].start, end: units.at(-1).end };
  const surface = units.map((unit) => unit.surface).join("");
  const words = units.flatMap((unit) => unit.words);
  const mine = (open = { sentence, span, units, words, surface, options: [], anchor });
  openNodes()[0].focus({ preventScroll: Boolean(anchor) });
  for (const node of openNodes()) node.ariaExpanded = "true";
  fill();
  if (units[0].isAuthors) return;
  try {
    const options = await optionsFor(sentence, span, surface);
    if (open === mine) showOptions(options);
  } catch (error) {
    if (open === mine) say(error.message, { failed: true });
  }
}

export function closeEditor() {
  if (!open) return;
  const nodes = openNodes();
  open = null;
  if (panel.contains(document.activeElement)) nodes[0].focus({ preventScroll: true });
  for (const node of nodes) node.removeAttribute("aria-expanded");
  panel.hidden = true;
}

/** They are looked up anew, since a correction draws its sentence again. */
const openNodes = () => open.units.map((unit) => elementAt(open.sentence.place, unit.start));

function fill() {
  const { sentence, units, words, surface } = open;
  byId("editor-word").textContent = surface;
  const [first, last] = [units[0], units.at(-1)].map((unit) => sentence.units.indexOf(unit));
  offerToJoin(byId("join-previous"), sentence.units[first - 1]);
  offerToJoin(byId("join-next"), sentence.units[last + 1]);
  const others = placesOf(surface, work.sentences).length - 1;
  const hasForms = words.length === 1 && otherFormsOf(words[0], work.sentences).length > 0;
  const reach = [
    others > 0 && `${others} other ${others > 1 ? "places" : "place"}`,
    hasForms && "other forms read alike",
  ];
  byId("everywhere-text").textContent = `Also in its ${reach.filter(Boolean).join(", and ")}`;
  everywhere.parentElement.hidden = others < 1 && !hasForms;
  everywhere.checked = false;
  byId("uncorrect").hidden = !units.some((unit) => unit.isCorrected);
  byId("editable").hidden = units[0].isAuthors;
  typed.value = "";
  list.replaceChildren();
  say(units[0].isAuthors ? "The author gave this reading. To change it, edit the text itself." : "");
  showOptions([]);
}

function offerToJoin(button, neighbour) {
  button.hidden =
    !neighbour || open.units[0].isAuthors || neighbour.isAuthors || !/[\p{L}\p{N}]/u.test(neighbour.surface);
  if (button.hidden) return;
  const { sentence, span } = open;
  button.replaceChildren("Join with ", element("span", { lang: "ja" }, [neighbour.surface]));
  button.onclick = () => {
    openEditor(sentence, { start: Math.min(span.start, neighbour.start), end: Math.max(span.end, neighbour.end) });
    typed.focus();
  };
}

/** The present reading is always among the options, so that it can be confirmed. */
function showOptions(offered) {
  const { words, surface } = open;
  const present = { reading: readingOf(words), labels: words.length === 1 ? labelsOf(words[0]) : {} };
  const looksOf = ({ reading, labels: { canonical, pos, subpos, conj_form } }) => [
    reading,
    canonical ?? "",
    tags(pos, subpos, conj_form),
  ];
  // Of a word in kanji the reader wants the readings, and of a word in kana the meanings.
  const keyOf = (option) => (hasKanji(surface) ? option.reading : looksOf(option).join());
  const byKey = Map.groupBy([...offered, present], keyOf);
  open.options = [...byKey.values()].map(([best]) => best);
  const isWaiting = !list.children.length || list.contains(document.activeElement);
  list.replaceChildren(
    ...[...byKey].map(([key, alike]) => {
      const confidence = alike.reduce((sum, option) => sum + (option.confidence ?? 0), 0);
      const cells = [...looksOf(alike[0]), "confidence" in alike[0] ? percent(Math.min(confidence, 1)) : ""];
      const properties = { className: "option", lang: "ja", ariaPressed: String(key === keyOf(present)) };
      const onclick = (event) => correct(alike[0], event);
      return element(
        "button",
        { ...properties, onclick },
        cells.map((cell) => element("span", {}, [cell])),
      );
    }),
  );
  place();
  if (isWaiting) list.querySelector('[aria-pressed="true"]').focus({ preventScroll: true });
}

function place() {
  panel.hidden = false;
  panel.style.left = "0";
  const box = (open.anchor ?? openNodes()[0]).getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - panel.offsetWidth - MARGIN_PX;
  panel.style.left = `${scrollX + Math.max(MARGIN_PX, Math.min(box.left, rightmost))}px`;
  panel.style.top = `${scrollY + box.bottom + MARGIN_PX}px`;
  panel.scrollIntoView({ block: "nearest" });
}

function say(message, { failed = false } = {}) {
  note.textContent = message;
  note.classList.toggle("failed", failed);
}

async function attempt(change) {
  const mine = open;
  try {
    await change(mine);
    if (open === mine) closeEditor();
  } catch (error) {
    if (open === mine) say(error.message, { failed: true });
  }
}

function correct(option, { shiftKey = false } = {}) {
  attempt((target) => handlers.correct(target, option, { everywhere: everywhere.checked || shiftKey }));
}

const typedReading = () =>
  wholeReading(
    open.surface,
    typed.value,
    open.options.map((option) => option.reading),
  );

function useTyped(event) {
  event.preventDefault();
  const reading = typedReading();
  if (!reading) return say("Type the reading in hiragana or katakana.", { failed: true });
  correct(open.options.find((option) => option.reading === reading) ?? { reading, labels: { canonical: null } }, event);
}

form.onsubmit = useTyped;
typed.oninput = () => say(typedReading() ? `${open.surface} will be read ${typedReading()}.` : "");
byId("uncorrect").onclick = () => attempt(handlers.uncorrect);

panel.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const controls = [...panel.querySelectorAll("button, input")].filter((control) => control.checkVisibility());
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    controls.at((controls.indexOf(event.target) + step) % controls.length).focus();
    event.preventDefault();
  } else if (event.key === "Enter" && event.shiftKey && event.target === typed) {
    useTyped(event);
  } else if (event.key === "Tab" && event.target === controls.at(event.shiftKey ? 0 : -1)) {
    closeEditor(); // The focus returns to the word, and Tab goes on from there.
  }
});
document.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && closeEditor());
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (open && ![panel, open.anchor, ...openNodes()].some((node) => node?.contains(target))) closeEditor();
  });
}
