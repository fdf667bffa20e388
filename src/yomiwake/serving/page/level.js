// The reader's level: the words that need no furigana, by school grade or by a list of known words.

import { uploadOf } from "./files.js";
import { hasKanji } from "./kana.js";
import { askAboutDocument } from "./service.js";

const WORDS_A_REQUEST = 20_000;

/** `typed` and `file` list known words, as a string and an upload. `verdicts` says by key which units are bare. */
let level = { grade: null, typed: "", file: null, verdicts: new Map() };

export const currentLevel = () => ({ grade: level.grade, typed: level.typed, file: level.file });
/** The author's readings are always shown. */
export const isBare = (unit) => !unit.isAuthors && level.verdicts.size > 0 && level.verdicts.get(keyOf(unit)) === true;
export const partsOf = (unit) => (isBare(unit) ? [[unit.surface, null]] : unit.parts);

const keyOf = (unit) => unit.words.map((word) => `${word.surface} ${word.reading} ${word.canonical}`).join("\n");

/** Find out which words of the sentences are bare at a level, which then becomes the current one. */
export async function judge(sentences, { grade, typed, file, verdicts = new Map() } = level) {
  const known = [typed.trim() && (await uploadOf(new File([typed], "The known words"))), file].filter(Boolean);
  if (grade || known.length) {
    const units = sentences.flatMap((sentence) => sentence.units).filter((unit) => hasKanji(unit.surface));
    const unjudged = [...new Map(units.map((unit) => [keyOf(unit), unit]))].filter(([key]) => !verdicts.has(key));
    while (unjudged.length) {
      const batch = unjudged.splice(0, WORDS_A_REQUEST);
      const wordsOf = (unit) => unit.words.map(({ furigana, speech, doubt, ...morpheme }) => morpheme);
      const { bare } = await askAboutDocument("bare", { grade, known, units: batch.map(([, unit]) => wordsOf(unit)) });
      batch.forEach(([key], index) => verdicts.set(key, bare[index]));
    }
  }
  level = { grade, typed, file, verdicts };
}
