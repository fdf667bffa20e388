// The list of a word's analyses, from which the reader chooses.

import { byId, element } from "./dom.js";
import { looksSame } from "./sentences.js";
import { percent, tags } from "./table.js";

const MARGIN_PX = 8;
const LONGEST_READING = 100;

const panel = byId("choices");
let opener = null;

/** Open the list under `target`. `choose(word, option)` settles a word, and `null` takes its choice back. */
export async function openChoices(target, sentence, words, choose) {
  closeChoices();
  opener = target;
  target.ariaExpanded = "true";
  show([element("small", {}, ["Looking for other analyses…"])]);
  const pick = (word, option) => choose(word, option).catch((error) => opener === target && fail(error));
  try {
    const sections = [];
    for (const word of words) sections.push(section(sentence, word, await sentence.optionsFor(word), pick));
    if (opener !== target) return;
    show(sections);
    (panel.querySelector('[aria-pressed="true"]') ?? controls()[0]).focus();
  } catch (error) {
    if (opener === target) fail(error);
  }
}

export function closeChoices() {
  if (panel.contains(document.activeElement)) opener?.focus();
  opener?.removeAttribute("aria-expanded");
  opener = null;
  panel.hidden = true;
}

const controls = () => [...panel.querySelectorAll("button, input")];
const fail = (error) => show([element("small", { className: "failed", role: "alert" }, [error.message])]);

function show(children) {
  if (panel.contains(document.activeElement)) opener.focus();
  panel.replaceChildren(...children);
  panel.hidden = false;
  panel.style.left = "0";
  const place = opener.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - panel.offsetWidth - MARGIN_PX;
  panel.style.left = `${scrollX + Math.max(MARGIN_PX, Math.min(place.left, rightmost))}px`;
  panel.style.top = `${scrollY + place.bottom + MARGIN_PX}px`;
}

function section(sentence, word, options, pick) {
  const buttons = options.map((option) => {
    const cells = [option.reading, option.canonical ?? "", tags(option.pos, option.subpos, option.conj_form)];
    const ariaPressed = String(looksSame(option, word));
    return element(
      "button",
      { className: "option", lang: "ja", ariaPressed, onclick: () => pick(word, option) },
      [...cells, percent(option.confidence)].map((cell) => element("span", {}, [cell])),
    );
  });
  const heading = element("h2", { lang: "ja" }, [word.surface]);
  return element("section", {}, [heading, ...buttons, ownReading(sentence, word, pick)]);
}

function ownReading(sentence, word, pick) {
  const input = element("input", {
    placeholder: "Another reading", ariaLabel: "Another reading, in kana", title: "In hiragana or katakana",
    pattern: "[ぁ-ゖァ-ヶー]+", maxLength: LONGEST_READING, required: true,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const reading = input.value.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
    pick(word, { ...word, reading, canonical: null });
  };
  const form = element("form", { onsubmit }, [input, element("button", {}, ["Use"])]);
  if (sentence.isChosen(word)) {
    form.append(element("button", { type: "button", onclick: () => pick(word, null) }, ["Undo choice"]));
  }
  return form;
}

panel.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const all = controls();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    all.at((all.indexOf(event.target) + step) % all.length).focus();
    event.preventDefault();
  } else if (event.key === "Tab" && event.target === all.at(event.shiftKey ? 0 : -1)) {
    closeChoices(); // The focus returns to the word, and Tab goes on from there.
  }
});
document.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && closeChoices());
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (opener && !panel.contains(target) && !opener.contains(target)) closeChoices();
  });
}
