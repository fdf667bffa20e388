// The reader's choices in the marked form that `yomiwake adapt` reads: この{辛い|からい}カレー, {こうえん|こうえん|公園}で遊ぶ.

const KANA = /^[ぁ-ゖゝゞァ-ヺヽヾー]+$/;

const escaped = (text) => text.replace(/[\\{|}｛｜｝]/g, "\\$&");

/** A mark gives a reading in kana, so a choice for a symbol cannot be saved. */
export const savable = (sentence) => [...sentence.choices.values()].filter((word) => KANA.test(word.reading));

export function markedLines(sentences) {
  return sentences.filter((sentence) => savable(sentence).length).map(markedLine).join("");
}

function markedLine(sentence) {
  const characters = [...sentence.text];
  let line = "";
  let done = 0;
  for (const word of savable(sentence).sort((one, other) => one.start - other.start)) {
    line += escaped(characters.slice(done, word.start).join("")) + mark(word);
    done = word.end;
  }
  return `${(line + escaped(characters.slice(done).join(""))).trim().replace(/[\r\n]+/g, " ")}\n`;
}

/** Where kanji are written, the reading tells which word is meant. A word in kana needs its usual spelling too. */
function mark(word) {
  const spelling = word.canonical?.split("/")[0];
  const fields = [word.surface, word.reading];
  if (spelling && spelling !== word.lemma && KANA.test(word.surface)) fields.push(spelling);
  return `{${fields.map(escaped).join("|")}}`;
}
