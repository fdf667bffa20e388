// Pitch accent as learners' dictionaries draw it: a line over the high morae, which turns down where the pitch falls.

import { element } from "./dom.js";
import { isKana, toHiragana } from "./kana.js";

const MORA = /.[ぁぃぅぇぉゃゅょゎ]?/g;

/** A long number is several accent phrases, each of which may fall. */
const fallsWithinPhrase = (speech, index) =>
  speech.pitch.startsWith("HL", index) && !speech.phrase_starts.includes(index + 1);

/** The unit's kana with their pitch, or null if it is not said or no accent was asked for. */
export function drawnPitch(unit) {
  const morae = unit.words.flatMap(({ speech }) =>
    (speech?.morae ?? []).map((sound, index) => ({
      sound,
      isHigh: speech.pitch[index] === "H",
      falls: speech.accent === index + 1 || fallsWithinPhrase(speech, index),
    })),
  );
  if (!morae.length) return null;
  // A learner should see the spelling とうきょう, and not the sound トーキョー, wherever the two match mora for mora.
  const spelled = isKana(unit.reading) ? toHiragana(unit.reading).match(MORA) : [];
  const drawn = morae.map(({ sound, isHigh, falls }, index) => {
    const mora = element("span", {}, [spelled.length === morae.length ? spelled[index] : toHiragana(sound)]);
    mora.classList.toggle("high", isHigh);
    mora.classList.toggle("falls", falls);
    return mora;
  });
  return element("span", { className: "pitch" }, drawn);
}
