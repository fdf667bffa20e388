// The reader's work: the analysed text and its corrections. A change that fails leaves all of it as it was.

import { overlaps, relocated, sentenceOf, spanOf } from "./corrections.js";
import { judge } from "./level.js";
import { analyseText, withCorrections } from "./sentences.js";

export const work = {
  sentences: [],
  /** The texts of the sentences that the corrections' places refer to. After a reload they come before `sentences`. */
  texts: [],
  corrections: [],
  /** Whether the sentences have their pitch accent. */
  accent: false,
  /** The earlier lists of corrections, back to the last analysis. */
  history: [],
};

let lastChange = Promise.resolve();

/** Changes run one after another, so that none is lost to another that was still on its way. */
function inTurn(change) {
  const result = lastChange.then(change);
  lastChange = result.catch(() => {});
  return result;
}

/** Analyse another text, and move the corrections into it. Gives how many of them lost their word. */
export async function changeText(text, options) {
  const sentences = await analyseText(text, options);
  return inTurn(async () => {
    const texts = sentences.map((sentence) => sentence.text);
    const next = await corrected(sentences, relocated(work.corrections, work.texts, texts), options);
    await judge(next.sentences);
    options.signal.throwIfAborted();
    const lost = setAside(next.corrections).filter((each) => !work.corrections.includes(each));
    Object.assign(work, next, { texts, accent: options.accent, history: [] });
    return lost.length;
  });
}

/** Replace the corrections with `update(corrections)`. */
export function changeCorrections(update) {
  return inTurn(async () => {
    const next = await corrected(work.sentences, update(work.corrections), work);
    Object.assign(work, next, { history: [...work.history, work.corrections] });
  });
}

export function undo() {
  return inTurn(async () => {
    if (!work.history.length) return;
    Object.assign(work, await corrected(work.sentences, work.history.at(-1), work), {
      history: work.history.slice(0, -1),
    });
  });
}

export const changeLevel = (level) => inTurn(() => judge(work.sentences, level));

export const inText = (corrections) => corrections.filter((each) => each.place !== null);
export const setAside = (corrections) => corrections.filter((each) => each.place === null);

/** The sentences with these corrections. Only those whose corrections differ are analysed again. */
async function corrected(sentences, corrections, { accent, signal }) {
  const isBarred = (correction) => !canTake(sentences[correction.place], correction);
  const byPlace = Map.groupBy(
    corrections.filter((each) => !isBarred(each)),
    (each) => each.place,
  );
  const entries = sentences.map((sentence) => ({ sentence, corrections: byPlace.get(sentence.place) ?? [] }));
  const changed = entries.filter((entry) => !isSameList(entry.corrections, entry.sentence.corrections));
  const { sentences: fresh, misfits } = await withCorrections(changed, { accent, signal });
  await judge(fresh);
  const all = [...sentences];
  for (const sentence of fresh) all[sentence.place] = sentence;
  const fits = (correction) => !misfits.includes(correction) && !isBarred(correction);
  return { sentences: all, corrections: corrections.map((each) => (fits(each) ? each : { ...each, place: null })) };
}

/** The author's readings win. After a reload, there are no sentences to ask until the text is analysed. */
function canTake(sentence, correction) {
  if (!sentence) return true;
  const isAuthors = sentence.given.some((given) => given.isAuthors && overlaps(given, spanOf(correction)));
  return !isAuthors && sentence.text.trim() === sentenceOf(correction);
}

const isSameList = (one, other) => one.length === other.length && one.every((each) => other.includes(each));
