// The text with its furigana, in which every word can be opened by mouse or keyboard.

import { byId, element } from "./dom.js";
import { isBlank } from "./sentences.js";

const BLOCK_CHARACTERS = 5000; // A longer paragraph is broken after a sentence, since a browser lays out a block whole.
const LONG_CHARACTERS = 10_000;
const CHARACTERS_A_ROW = 30;

const view = byId("furigana");
const shownAs = new WeakMap(); // The element of each sentence.
const meaning = new WeakMap(); // The sentence and the words of each element that can be opened.

export function showFurigana(sentences) {
  const blocks = document.createDocumentFragment();
  let block, length, total = 0;
  for (const sentence of sentences) {
    if (!block) [block, length] = [blocks.appendChild(element("p")), 0];
    shownAs.set(sentence, block.appendChild(element("span", {}, drawn(sentence))));
    length += sentence.text.length;
    total += sentence.text.length;
    block.style.setProperty("--guessed-height", `${Math.ceil(length / CHARACTERS_A_ROW)}lh`);
    if (sentence.text.endsWith("\n") || length > BLOCK_CHARACTERS) block = null;
  }
  view.classList.toggle("long", total > LONG_CHARACTERS);
  view.replaceChildren(blocks);
}

export function redraw(sentence) {
  const fresh = element("span", {}, drawn(sentence));
  shownAs.get(sentence).replaceWith(fresh);
  shownAs.set(sentence, fresh);
}

export function elementOf(sentence, word) {
  return [...shownAs.get(sentence).children].find((each) => meaning.get(each).words.at(-1).end > word.start);
}

/** Call `open(element, sentence, words)` when the reader opens a word. Every other key keeps its usual job. */
export function onOpen(open) {
  const opened = (target) => open(target, meaning.get(target).sentence, meaning.get(target).words);
  view.addEventListener("click", (event) => {
    const target = event.target.closest(".word");
    if (target && getSelection().isCollapsed) opened(target);
  });
  view.addEventListener("keydown", (event) => {
    if (!meaning.has(event.target) || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    if (event.key === "Enter" || event.key === " ") opened(event.target);
    else if (event.key === "ArrowRight") neighbour(event.target, "nextNode")?.focus();
    else if (event.key === "ArrowLeft") neighbour(event.target, "previousNode")?.focus();
    else return;
    event.preventDefault();
  });
}

function neighbour(target, direction) {
  const wordsOnly = (node) => (meaning.has(node) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP);
  const walker = document.createTreeWalker(view, NodeFilter.SHOW_ELEMENT, wordsOnly);
  walker.currentNode = target;
  return walker[direction]();
}

function drawn(sentence) {
  const units = []; // A counter has no furigana of its own: the number before it carries both.
  for (const word of sentence.words) {
    if (word.furigana.length) units.push([word]);
    else units.at(-1).push(word);
  }
  return units.map((words) => (isBlank(words[0]) ? words[0].surface : drawnUnit(sentence, words)));
}

function drawnUnit(sentence, words) {
  const ruby = (base, reading) => element("ruby", {}, [base, element("rt", {}, [reading])]);
  const parts = words[0].furigana.map(([base, reading]) => (reading ? ruby(base, reading) : base));
  const made = element("span", { className: "word", role: "button", ariaHasPopup: "dialog", tabIndex: 0 }, parts);
  if (words.some((word) => sentence.isChosen(word))) made.classList.add("chosen");
  else if (words.some((word) => sentence.isDoubtful(word))) made.classList.add("doubtful");
  meaning.set(made, { sentence, words });
  return made;
}
