// A correction, and how it finds its word again after the text has changed.
//
// A correction is { before, surface, after, reading, labels, place }. The first three are its sentence, cut around the
// word. `labels` are the lemma and tags that go with the reading, if any. `place` is the index of the sentence in the
// text, or null for a correction that is set aside: its word is no longer there.

import { lengthOf } from "./kana.js";

const CONTEXT_CHARACTERS = 20;
const SAME_SENTENCE_ABOVE = 0.5; // The share of a word's context that an edit must leave.

export const sentenceOf = ({ before, surface, after }) => (before + surface + after).trim();
export const overlaps = (one, other) => one.start < other.end && other.start < one.end;

export function spanOf({ before, surface }) {
  const start = lengthOf(before);
  return { start, end: start + lengthOf(surface) };
}

export function correctionAt(sentence, { start, end }, { reading, labels = {} }) {
  const characters = [...sentence.text];
  const [before, surface, after] = [[0, start], [start, end], [end]].map((cut) => characters.slice(...cut).join(""));
  return { before, surface, after, reading, labels, place: sentence.place };
}

/** The corrections with the `added` ones, which replace any that they overlap. */
export function withAdded(corrections, added) {
  const byPlace = Map.groupBy([...corrections, ...added], (each) => each.place ?? sentenceOf(each));
  return [...byPlace.values()].flatMap((group) => {
    const spans = group.map(spanOf);
    return group.filter((_, index) => !spans.slice(index + 1).some((later) => overlaps(spans[index], later)));
  });
}

/** Move corrections from one text to the next. Both are given as lists of sentences. */
export function relocated(corrections, oldSentences, newSentences) {
  const { unchanged, fresh, firstChange, lastChanges } = compare(oldSentences, newSentences);
  const freshByText = Map.groupBy(fresh, (place) => newSentences[place].trim());
  const into = (correction, places) => bestOf(correction, places, newSentences);

  /** A correction follows an edit on one side of its word, or one on both sides that leaves enough context. */
  function edited(correction) {
    const best = into(correction, fresh);
    if (!best) return null;
    const editIsAfter =
      correction.place === firstChange && best.place === firstChange && best.before === correction.before;
    const editIsBefore =
      correction.place === lastChanges.old && best.place === lastChanges.new && best.after === correction.after;
    return editIsAfter || editIsBefore || likeness(correction, best).share > SAME_SENTENCE_ABOVE ? best : null;
  }

  const [returned, moved] = [[], []];
  for (const correction of corrections) {
    if (correction.place === null) {
      const places = freshByText.get(sentenceOf(correction));
      returned.push(...(places?.map((place) => into(correction, [place])) ?? [correction]));
    } else {
      const place = unchanged.get(correction.place);
      moved.push(
        (place === undefined ? edited(correction) : into(correction, [place])) ?? { ...correction, place: null },
      );
    }
  }
  return withAdded(returned, moved);
}

/** The new place of each sentence that is `unchanged`, the places of the `fresh` ones, and where the changes lie. */
function compare(oldSentences, newSentences) {
  const [olds, news] = [oldSentences, newSentences].map((sentences) => sentences.map((text) => text.trim()));
  const unchanged = new Map();
  let [first, lastOld, lastNew] = [0, olds.length - 1, news.length - 1];
  while (first <= Math.min(lastOld, lastNew) && olds[first] === news[first]) unchanged.set(first, first++);
  while (first <= Math.min(lastOld, lastNew) && olds[lastOld] === news[lastNew]) unchanged.set(lastOld--, lastNew--);
  const between = (last) => Array.from({ length: last + 1 - first }, (_, index) => first + index);
  const unclaimed = Map.groupBy(between(lastNew), (place) => news[place]);
  for (const place of between(lastOld)) {
    const twins = unclaimed.get(olds[place]);
    if (twins?.length) unchanged.set(place, twins.shift());
  }
  const fresh = [...unclaimed.values()].flat();
  return { unchanged, fresh, firstChange: first, lastChanges: { old: lastOld, new: lastNew } };
}

/** The correction, moved to the occurrence of its word, in the sentences at `places`, with the closest context. */
function bestOf(correction, places, sentences) {
  const { surface } = correction;
  let [best, bestScore] = [null, -1];
  for (const place of places) {
    const text = sentences[place];
    for (let at = text.indexOf(surface); at >= 0; at = text.indexOf(surface, at + 1)) {
      const moved = { ...correction, before: text.slice(0, at), after: text.slice(at + surface.length), place };
      const isSame =
        moved.before.trimStart() === correction.before.trimStart() && text.trim() === sentenceOf(correction);
      if (isSame) return moved;
      const { shared, share } = likeness(correction, moved);
      if (shared + share > bestScore) [best, bestScore] = [moved, shared + share];
    }
  }
  return best;
}

/** How many letters the contexts of two places have in common, and what share that is of the shorter context. */
function likeness(one, other) {
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const [mine, theirs] = [one, other].map(({ before, after }) => ({
    before: letters(before.slice(-CONTEXT_CHARACTERS)),
    after: letters(after.slice(0, CONTEXT_CHARACTERS)),
  }));
  const shared = commonLength(mine.before, theirs.before) + commonLength(mine.after, theirs.after);
  const shorter = Math.min(...[mine, theirs].map(({ before, after }) => before.length + after.length));
  return { shared, share: shorter ? shared / shorter : 1 };
}

/** The length of the longest common subsequence. */
function commonLength(one, other) {
  let row = Array(other.length + 1).fill(0);
  for (const character of one.split("")) {
    const next = [0];
    for (let at = 0; at < other.length; at++) {
      next.push(character === other[at] ? row[at] + 1 : Math.max(row[at + 1], next[at]));
    }
    row = next;
  }
  return row.at(-1);
}
