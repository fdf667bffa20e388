// The list of corrections, in which each can be looked up, changed or removed.

import { spanOf } from "./corrections.js";
import { byId, element } from "./dom.js";
import { wholeReading } from "./kana.js";
import { isSavable, markedLines } from "./marked.js";
import { inText, setAside, work } from "./work.js";

const CONTEXT_CHARACTERS = 12;
const LONGEST_READING = 100;

const [section, saveAside, save] = ["corrections", "save-aside", "save-corrections"].map(byId);
let handlers = {};

/** The handlers are `show(correction)`, `replace(correction, replacement)` and `remove(correction)`. */
export const onListEdit = (given) => (handlers = given);

/** A correction whose word has left the text would teach a model unseen, so it is saved only on request. */
const toSave = () => inOrder(saveAside.checked ? work.corrections : inText(work.corrections)).filter(isSavable);
export const savedText = () => markedLines(toSave());

export function showList() {
  const [here, aside] = [inOrder(inText(work.corrections)), setAside(work.corrections)];
  byId("corrections-count").textContent =
    `Corrections (${here.length}${aside.length ? `, and ${aside.length} set aside` : ""})`;
  byId("aside").hidden = !aside.length;
  byId("clear-corrections").disabled = !work.corrections.length;
  save.disabled = !toSave().length;
  save.textContent = save.disabled ? "Save corrections" : `Save corrections (${toSave().length})`;
  if (!section.open) return;
  const controls = () => [...section.querySelectorAll("li :is(button, input)")];
  const focused = controls().indexOf(document.activeElement);
  byId("in-text").replaceChildren(...here.map(row));
  byId("set-aside").replaceChildren(...aside.map(row));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? byId("corrections-count")).focus();
}

function inOrder(corrections) {
  const placeOf = (correction) => correction.place ?? Number.MAX_SAFE_INTEGER;
  return corrections.toSorted((one, other) => placeOf(one) - placeOf(other) || spanOf(one).start - spanOf(other).start);
}

function row(correction) {
  const { before, surface, after, reading, place } = correction;
  const context = [
    [...before.trimStart()].slice(-CONTEXT_CHARACTERS).join(""),
    element("b", {}, [surface]),
    [...after.trimEnd()].slice(0, CONTEXT_CHARACTERS).join(""),
  ];
  const input = element("input", {
    value: reading,
    lang: "ja",
    ariaLabel: `Reading of ${surface}`,
    maxLength: LONGEST_READING,
  });
  input.onchange = () => {
    const typed = wholeReading(surface, input.value);
    input.setCustomValidity(typed ? "" : "Type the reading in hiragana or katakana.");
    if (input.reportValidity())
      handlers.replace(correction, { ...correction, reading: typed, labels: { canonical: null } });
  };
  return element("li", {}, [
    place === null
      ? element("span", { className: "context", lang: "ja" }, context)
      : element("button", { className: "context", lang: "ja", onclick: () => handlers.show(correction) }, context),
    input,
    element(
      "button",
      { ariaLabel: `Remove the correction of ${surface}`, onclick: () => handlers.remove(correction) },
      ["Remove"],
    ),
  ]);
}

section.ontoggle = showList;
saveAside.onchange = showList;
