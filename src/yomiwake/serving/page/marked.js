// Corrections in the marked form that `yomiwake adapt` reads: この{辛い|からい}カレー, {こうえん|こうえん|公園}で遊ぶ.

import { sentenceOf } from "./corrections.js";
import { isKana } from "./kana.js";

const escaped = (text) => text.replace(/[\\{|}｛｜｝]/g, "\\$&");

/** A mark gives a reading in kana, so the choice of a symbol's tags cannot be saved. */
export const isSavable = (correction) => isKana(correction.reading);

/** One line for each sentence. A sentence that is repeated with the same corrections is written once. */
export function markedLines(corrections) {
  const bySentence = Map.groupBy(corrections.filter(isSavable), (each) => each.place ?? sentenceOf(each));
  return [...new Set([...bySentence.values()].map(markedLine))].join("");
}

function markedLine(corrections) {
  const startOf = (correction) => correction.before.trimStart().length;
  const text = sentenceOf(corrections[0]);
  let [line, done] = ["", 0];
  for (const correction of corrections.toSorted((one, other) => startOf(one) - startOf(other))) {
    line += escaped(text.slice(done, startOf(correction))) + mark(correction);
    done = startOf(correction) + correction.surface.length;
  }
  return `${(line + escaped(text.slice(done))).replace(/[\r\n]+/g, " ")}\n`;
}

/** Where kanji are written, the reading tells which word is meant. A word in kana needs its usual spelling too. */
function mark({ surface, reading, labels }) {
  const spelling = labels.canonical?.split("/")[0];
  const needsSpelling = spelling && spelling !== labels.lemma && isKana(surface);
  return `{${[surface, reading, ...(needsSpelling ? [spelling] : [])].map(escaped).join("|")}}`;
}
