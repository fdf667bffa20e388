// The analysed text as sentences, and the reader's choices in them. Offsets count code points, as the service's do.

import { analyse } from "./service.js";

const DOUBTFUL_BELOW = 0.9;
const ALTERNATIVES = 10;
const LABELS = ["reading", "lemma", "canonical", "pos", "subpos", "conj_type", "conj_form"];

/** The sentences that have choices, by their key. They outlast an edit of the rest of the text, and the next text. */
export const corrected = new Map();

export const isBlank = (word) => !word.surface.trim();
/** The list of analyses does not show the type of conjugation, so two that differ only in it count as one. */
export const looksSame = (one, other) => LABELS.every((label) => label === "conj_type" || one[label] === other[label]);

class Sentence {
  /** `key` tells apart the repeats of a sentence. The offsets of `words` count from `start`. */
  constructor(key, text, start, words) {
    Object.assign(this, { key, text, start, words });
    /** The word that the reader chose, by its start. */
    this.choices = corrected.get(key)?.choices ?? new Map();
  }

  isChosen(word) {
    return this.choices.get(word.start)?.end === word.end;
  }

  isDoubtful(word) {
    return word.confidence < DOUBTFUL_BELOW && !this.isChosen(word);
  }

  /** The model's analyses of the word's characters, best first. */
  async optionsFor(word) {
    this.unchosen ??= (await analyse({ texts: [this.text], alternatives: ALTERNATIVES }))[0].morphemes;
    const best = this.unchosen.find((each) => each.start === word.start && each.end === word.end) ?? word;
    const options = [best, ...(best.alternatives ?? [])];
    return options.filter((option, place) => options.findIndex((each) => looksSame(each, option)) === place);
  }

  /** Read the word as `option`, or again as the model does if that is null. A failure changes nothing. */
  async choose(word, option) {
    await this.choosing?.catch(() => {}); // An earlier choice that is still on its way must not be lost.
    await (this.choosing = this.#settle(word, option));
  }

  async #settle(word, option) {
    const choices = new Map(this.choices);
    if (option) choices.set(word.start, option);
    else choices.delete(word.start);
    const [record] = await analyse({ texts: [this.text], furigana: true, choices: requested(choices, 0, 0) });
    Object.assign(this, { choices, words: record.morphemes });
    if (choices.size) corrected.set(this.key, this);
    else corrected.delete(this.key);
  }
}

function requested(choices, text, offset) {
  return [...choices.values()].map((word) => ({
    text, start: offset + word.start, end: offset + word.end,
    ...Object.fromEntries(LABELS.map((label) => [label, word[label]])),
  }));
}

export async function analyseText(text, signal) {
  const [record] = await analyse({ texts: [text], furigana: true }, signal);
  const sentences = split(record);
  const again = sentences.filter((sentence) => sentence.choices.size);
  if (again.length) {
    const choices = again.flatMap((sentence, index) => requested(sentence.choices, index, 0));
    const records = await analyse({ texts: again.map((sentence) => sentence.text), furigana: true, choices }, signal);
    again.forEach((sentence, index) => (sentence.words = records[index].morphemes));
  }
  return sentences;
}

/** The whole text in one of the service's formats, with the reader's choices. */
export async function written(sentences, format) {
  const texts = [sentences.map((sentence) => sentence.text).join("")];
  const choices = sentences.flatMap((sentence) => requested(sentence.choices, 0, sentence.start));
  return (await analyse({ texts, choices, formats: [format] }))[0][format];
}

function split({ morphemes, sentences }) {
  const repeats = new Map();
  let next = 0;
  return sentences.map(([start, end]) => {
    const words = [];
    while (morphemes[next]?.start < end) {
      const word = morphemes[next++];
      words.push(Object.assign(word, { start: word.start - start, end: word.end - start }));
    }
    const text = words.map((word) => word.surface).join("");
    const content = text.trimEnd();
    repeats.set(content, (repeats.get(content) ?? 0) + 1);
    return new Sentence(`${repeats.get(content)} ${content}`, text, start, words);
  });
}
