// An analysed text, as sentences. Offsets count code points, as the service's do.
//
// A sentence is { place, start, text, given, units }, and never changes: a correction makes a new one. `given` are the
// readings that came with the text, each { start, end, reading, isAuthors }; an empty one keeps furigana off its
// text. A unit is what is read and corrected as one:
// a word, or a number with its counter. It is { start, end, surface, reading, words, parts } with three flags.

import { overlaps, spanOf } from "./corrections.js";
import { hasKanji, isKana, lengthOf, toHiragana } from "./kana.js";
import { analyse } from "./service.js";

const DOUBTFUL_ABOVE = 0.1; // The chance that a word is misread.
const ALTERNATIVES_TO_WEIGH = 2; // They show whether doubt about a word is about its reading, or only its tags.
const ALTERNATIVES_TO_OFFER = 10;
const CHARACTERS_A_REQUEST = 8000;
const LABELS = ["lemma", "canonical", "pos", "subpos", "conj_type", "conj_form"];

export const isBlank = ({ surface }) => !surface.trim();
export const labelsOf = (word) => Object.fromEntries(LABELS.map((label) => [label, word[label]]));
export const unitsIn = (sentence, span) => sentence.units.filter((unit) => overlaps(unit, span));
const surfaceOf = (words) => words.map((word) => word.surface).join("");
/** A word that is not said, such as the comma of 1,480, adds nothing. */
export const readingOf = (words) =>
  words
    .map((word) => word.reading)
    .filter(isKana)
    .join("") || surfaceOf(words);

/** The sentences of `{ text, given }`. `onProgress` hears what share of it is done. */
export async function analyseText({ text, given }, { accent = false, signal, onProgress } = {}) {
  const sentences = [];
  const total = lengthOf(text);
  let offset = 0;
  for (const lines of inBatches(text.match(/[^\n]*\n+|[^\n]+/g) ?? [], (line) => line.length)) {
    const piece = lines.join("");
    const within = cut(given, offset, offset + lengthOf(piece));
    const [record] = await analyse(shownRequest([{ text: piece, given: within }], accent), signal);
    let next = 0;
    for (const [start, end] of record.sentences) {
      const words = [];
      while (record.morphemes[next]?.start < end) words.push(record.morphemes[next++]);
      const sentence = { place: sentences.length, start: offset + start, text: surfaceOf(words) };
      sentences.push(withUnits({ ...sentence, given: cut(within, start, end) }, cut(words, start, end), []));
    }
    offset += lengthOf(piece);
    onProgress?.(offset / total);
  }
  return sentences;
}

/** New sentences for those of `entries`, each `{ sentence, corrections }`; and the corrections that do not fit. */
export async function withCorrections(entries, { accent, signal }) {
  const [sentences, misfits] = [[], []];
  for (const batch of inBatches(entries, ({ sentence }) => sentence.text.length)) {
    const texts = batch.map(({ sentence, corrections }) => ({ ...sentence, corrections }));
    const records = await analyse(shownRequest(texts, accent), signal);
    for (const [index, { sentence, corrections }] of batch.entries()) {
      const { morphemes, unapplied_choices: unapplied = [] } = records[index];
      const fits = (correction) => !unapplied.some(([start]) => start === spanOf(correction).start);
      misfits.push(...corrections.filter((each) => !fits(each)));
      sentences.push(withUnits(sentence, morphemes, corrections.filter(fits)));
    }
  }
  return { sentences, misfits };
}

/** The sentences in one of the service's formats. */
export async function written(sentences, format) {
  let whole = "";
  for (const batch of inBatches(sentences, (sentence) => sentence.text.length)) {
    const choices = batch.flatMap((sentence) => choicesOf(sentence, 0, sentence.start - batch[0].start));
    const texts = [batch.map((sentence) => sentence.text).join("")];
    const [record] = await analyse({ texts, choices, formats: [format] });
    whole += (format === "romaji" && /\S$/.test(whole) ? " " : "") + record[format];
  }
  return whole;
}

/** The model's `{ reading, labels, confidence }` for a span, best first. Several words have only a reading. */
export async function optionsFor(sentence, span, surface) {
  const [inContext, alone] = await analyse({ texts: [sentence.text, surface], alternatives: ALTERNATIVES_TO_OFFER });
  const words = inContext.morphemes.filter((word) => overlaps(word, span));
  const fits = surfaceOf(words) === surface;
  if (fits && words.length === 1) {
    const options = [words[0], ...(words[0].alternatives ?? [])].filter((word) => word.reading.trim());
    return options.map((word) => ({ reading: word.reading, labels: labelsOf(word), confidence: word.confidence }));
  }
  return [...(fits ? [words] : []), alone.morphemes].map((each) => ({ reading: readingOf(each), labels: {} }));
}

function shownRequest(sentences, accent) {
  return {
    texts: sentences.map((sentence) => sentence.text),
    choices: sentences.flatMap((sentence, index) => choicesOf(sentence, index, 0)),
    furigana: true,
    doubt: true,
    alternatives: ALTERNATIVES_TO_WEIGH,
    ...(accent && { accent }),
  };
}

/** The service's `choices` for a sentence that stands at `offset` in the request's text number `text`. */
function choicesOf({ given, corrections = [] }, text, offset) {
  const corrected = corrections.map((each) => ({ ...spanOf(each), reading: each.reading, labels: each.labels }));
  const standing = given.filter((each) => each.reading && !corrected.some((other) => overlaps(each, other)));
  return [...standing, ...corrected].map(({ start, end, reading, labels }) => ({
    text,
    start: offset + start,
    end: offset + end,
    reading: toHiragana(reading),
    ...labels,
  }));
}

function withUnits(sentence, words, corrections) {
  const groups = []; // A counter has no furigana of its own: the number before it carries both.
  for (const { alternatives, ...word } of words) {
    if (word.furigana.length || !groups.length) groups.push([word]);
    else groups.at(-1).push(word);
  }
  const corrected = corrections.map(spanOf);
  return { ...sentence, corrections, units: groups.map((group) => unitOf(group, sentence.given, corrected)) };
}

function unitOf(words, given, corrected) {
  const unit = {
    start: words[0].start,
    end: words.at(-1).end,
    surface: surfaceOf(words),
    reading: readingOf(words),
    words,
  };
  const authors = given.find((each) => each.isAuthors && overlaps(each, unit));
  unit.isAuthors = Boolean(authors);
  unit.isCorrected = corrected.some((span) => overlaps(span, unit));
  unit.parts = words[0].furigana;
  if (authors && (!authors.reading || (authors.start === unit.start && authors.end === unit.end))) {
    unit.parts = [[unit.surface, authors.reading || null]];
  } else if (unit.isCorrected && !hasKanji(unit.surface) && toHiragana(unit.surface) !== unit.reading) {
    unit.parts = [[unit.surface, unit.reading]]; // A reading that the reader gave to NASA or 5km is shown.
  }
  // No dictionary lists 1,480, yet its reading is no guess.
  const isGuess = (word) => (word.subpos === "数詞" ? 1 - word.confidence : word.doubt) > DOUBTFUL_ABOVE;
  unit.isDoubtful = hasKanji(unit.surface) && !unit.isCorrected && !unit.isAuthors && words.some(isGuess);
  return unit;
}

/** The spans that lie between two offsets, counted from the first. */
function cut(spans, start, end) {
  const within = spans.filter((span) => start <= span.start && span.end <= end);
  return within.map((span) => ({ ...span, start: span.start - start, end: span.end - start }));
}

function* inBatches(items, sizeOf) {
  let [batch, size] = [[], 0];
  for (const item of items) {
    if (batch.length && size + sizeOf(item) > CHARACTERS_A_REQUEST) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(item);
    size += sizeOf(item);
  }
  if (batch.length) yield batch;
}
