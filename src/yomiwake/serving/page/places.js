// The other places of a word in the text.

import { correctionAt } from "./corrections.js";
import { edgesOf, toHiragana } from "./kana.js";

/** Each `{ sentence, span }` in which whole units spell `surface`: 1日 is not in 11日, nor 清 in 清水. */
export function placesOf(surface, sentences) {
  const places = [];
  for (const sentence of sentences.filter(({ text }) => text.includes(surface))) {
    const { units } = sentence;
    for (let first = 0; first < units.length; first++) {
      let [spelled, end] = ["", first];
      while (spelled.length < surface.length && units[end] && !units[end].isAuthors) spelled += units[end++].surface;
      if (spelled === surface) places.push({ sentence, span: { start: units[first].start, end: units[end - 1].end } });
    }
  }
  return places;
}

/** Each `{ sentence, span, word }` in which an inflected word has another ending: 辛く and 辛かった for 辛い. */
export function otherFormsOf(word, sentences) {
  if (!word.conj_type) return [];
  const { head, stem } = edgesOf(word.surface);
  const isOtherForm = (other) =>
    other.surface !== word.surface &&
    other.lemma === word.lemma &&
    other.conj_type === word.conj_type &&
    other.surface.startsWith(head + stem) &&
    other.reading.startsWith(stemReading(word.surface, word.reading));
  return sentences.flatMap((sentence) =>
    sentence.units
      .filter((unit) => !unit.isAuthors && isOtherForm(unit.words[0]))
      .map((unit) => ({ sentence, span: unit, word: unit.words[0] })),
  );
}

/** The corrections that give `option` to every place of `surface`, which is now analysed as `words`. */
export function correctionsEverywhere(surface, words, option, sentences) {
  const corrections = placesOf(surface, sentences).map(({ sentence, span }) => correctionAt(sentence, span, option));
  // 行った may turn from 行く into 行う, and then 行きます is no form of it.
  const { lemma = words[0].lemma, conj_type = words[0].conj_type, canonical = null } = option.labels;
  if (words.length > 1 || lemma !== words[0].lemma || conj_type !== words[0].conj_type) return corrections;
  const [oldStem, newStem] = [words[0], option].map(({ reading }) => stemReading(surface, reading));
  for (const { sentence, span, word } of otherFormsOf(words[0], sentences)) {
    const reading = newStem + word.reading.slice(oldStem.length);
    corrections.push(correctionAt(sentence, span, { reading, labels: { canonical } }));
  }
  return corrections;
}

function stemReading(surface, reading) {
  return reading.slice(0, reading.length - edgesOf(toHiragana(surface)).tail.length);
}
