// The text with its furigana, in which every word can be opened by mouse or keyboard.

import { byId, element } from "./dom.js";
import { lengthOf } from "./kana.js";
import { isBare, partsOf } from "./level.js";
import { drawnPitch } from "./pitch.js";
import { isBlank } from "./sentences.js";

const BLOCK_CHARACTERS = 5000; // A longer paragraph is broken after a sentence, since a browser lays out a block whole.
const LONG_CHARACTERS = 10_000;
const CHARACTERS_A_ROW = 30;
const CHARACTERS_A_PHONE_ROW = 9;
const ENDS_IN_JAPANESE = /[\p{Script=Han}ぁ-ヺー]$/u;
const STARTS_A_WORD = /^(?![っッー々])[\p{L}\p{N}]/u;

const view = byId("furigana");
const meaning = new WeakMap(); // The { sentence, unit } of each unit's element.
let drawn = []; // The { sentence, node } at each place.
let tabStop = null; // The one word that Tab reaches, which is the last that had the focus.

export const needsCheck = (unit) => unit.isDoubtful && !isBare(unit);

export function showFurigana(sentences) {
  const blocks = document.createDocumentFragment();
  let block,
    length,
    total = 0;
  drawn = sentences.map((sentence) => {
    if (!block) [block, length] = [blocks.appendChild(element("p")), 0];
    const node = block.appendChild(drawnSentence(sentence));
    length += sentence.text.length;
    total += sentence.text.length;
    block.style.setProperty("--guessed-height", `${Math.ceil(length / CHARACTERS_A_ROW)}lh`);
    if (sentence.text.endsWith("\n") || length > BLOCK_CHARACTERS) block = null;
    return { sentence, node };
  });
  view.classList.toggle("long", total > LONG_CHARACTERS);
  view.replaceChildren(blocks);
  tabStop = null;
  view.querySelector(".word")?.setAttribute("tabindex", 0);
}

/** Draw again those sentences of the same text that have changed. The reader keeps their place. */
export function updateFurigana(sentences) {
  const [place, hadFocus] = [meaning.get(tabStop), view.contains(document.activeElement)];
  for (const sentence of sentences.filter((each) => each !== drawn[each.place].sentence)) {
    const node = drawnSentence(sentence);
    drawn[sentence.place].node.replaceWith(node);
    drawn[sentence.place] = { sentence, node };
  }
  if (!place) return view.querySelector(".word")?.setAttribute("tabindex", 0);
  moveTabStop(elementAt(place.sentence.place, place.unit.start));
  if (hadFocus) tabStop.focus({ preventScroll: true });
}

/** The element of the unit that holds an offset of the sentence at `place`. */
export function elementAt(place, offset) {
  return [...drawn[place].node.children].find((each) => meaning.get(each).unit.end > offset);
}

/** The doubtful word after the reader's place, or before it if `direction` is -1. The search goes round the end. */
export function nextDoubtful(direction) {
  const all = [...view.querySelectorAll(".doubtful")];
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (direction < 0) all.reverse();
  const found = all.find((each) => tabStop?.compareDocumentPosition(each) & side) ?? all[0];
  return found && meaning.get(found);
}

/** The parts of the words that are selected, whole, or null if the selection lies elsewhere. */
export function selectedParts() {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(view)) return null;
  const range = selection.getRangeAt(0);
  const touched = (nodes) => [...nodes].filter((node) => range.intersectsNode(node));
  const nodes = touched(drawn.map(({ node }) => node)).flatMap((node) => touched(node.children));
  const selected = nodes.filter(
    (node, index) => (index > 0 && index < nodes.length - 1) || hasSelectedBase(node, range),
  );
  return selected.length ? selected.flatMap((node) => partsOf(meaning.get(node).unit)) : null;
}

/** A selection that starts or ends between two words touches one of which it holds nothing. */
function hasSelectedBase(node, range) {
  const shared = range.cloneRange();
  if (!node.contains(range.startContainer)) shared.setStart(node, 0);
  if (!node.contains(range.endContainer)) shared.setEnd(node, node.childNodes.length);
  const content = shared.cloneContents();
  for (const reading of content.querySelectorAll("rt")) reading.remove();
  return content.textContent !== "";
}

/** Call `open({ sentence, unit })` when the reader opens a word. Every other key keeps its usual job. */
export function onOpen(open) {
  view.addEventListener("click", (event) => {
    const target = event.target.closest(".word");
    if (target && getSelection().isCollapsed) open(meaning.get(target));
  });
  view.addEventListener("keydown", (event) => {
    if (!meaning.has(event.target) || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    if (event.key === "Enter" || event.key === " ") open(meaning.get(event.target));
    else if (event.key === "ArrowRight") neighbour(event.target, "nextNode")?.focus();
    else if (event.key === "ArrowLeft") neighbour(event.target, "previousNode")?.focus();
    else return;
    event.preventDefault();
  });
}

function neighbour(target, direction) {
  const wordsOnly = (node) => (node.matches(".word") ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP);
  const walker = document.createTreeWalker(view, NodeFilter.SHOW_ELEMENT, wordsOnly);
  walker.currentNode = target;
  return walker[direction]();
}

function moveTabStop(word) {
  (tabStop ?? view.querySelector(".word")).tabIndex = -1;
  tabStop = word;
  word.tabIndex = 0;
}

function drawnSentence(sentence) {
  const nodes = sentence.units.map((unit, index) => {
    const node = isBlank(unit) ? element("span", {}, [unit.surface]) : drawnUnit(unit);
    // Chromium breaks no line between two rubies unless it is told that it may.
    const mayBreak =
      ENDS_IN_JAPANESE.test(unit.surface) && STARTS_A_WORD.test(sentence.units[index + 1]?.surface ?? "");
    if (mayBreak && node.lastChild.nodeName === "RUBY") node.append(element("wbr"));
    meaning.set(node, { sentence, unit });
    return node;
  });
  return element("span", {}, nodes);
}

function drawnUnit(unit) {
  const pitch = drawnPitch(unit);
  const parts = pitch ? [[unit.surface, pitch]] : partsOf(unit);
  const children = parts.map(([base, over]) => (over ? drawnRuby(base, over) : base));
  const word = element("span", { className: "word", role: "button", ariaHasPopup: "dialog", tabIndex: -1 }, children);
  word.classList.toggle("corrected", unit.isCorrected);
  word.classList.toggle("doubtful", needsCheck(unit));
  return word;
}

function drawnRuby(base, over) {
  const reading = element("rt", {}, [over]);
  const width = Math.max(lengthOf(base), reading.textContent.length / 2); // A reading is set at half size.
  return element("ruby", width > CHARACTERS_A_PHONE_ROW ? { className: "wide" } : {}, [base, reading]);
}

view.addEventListener("focusin", ({ target }) => meaning.has(target) && moveTabStop(target));
