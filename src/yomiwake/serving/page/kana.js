// Scripts, and the reading that a reader types.

const KANA = "ぁ-ゖゝゞァ-ヺヽヾー";
const ONLY_KANA = new RegExp(`^[${KANA}]+$`);
const KATAKANA_TO_HIRAGANA = -0x60;
// The kana around a word's kanji, as in お|願|い. Without the ヶ of 一ヶ月, which is read か.
const EDGES = /^(?<head>[ぁ-ゔァ-ヴー]*)(?<stem>.*?)(?<tail>[ぁ-ゔァ-ヴー]*)$/su;

export const isKana = (text) => ONLY_KANA.test(text);
export const hasKanji = (text) => /\p{Script=Han}/u.test(text);
/** In code points, as the service counts. */
export const lengthOf = (text) => [...text].length;
export const toHiragana = (text) =>
  text.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));

/** A word's `stem`, with the kana before it (`head`) and after it (`tail`). A word in kana is all stem. */
export const edgesOf = (surface) =>
  isKana(surface) ? { head: "", stem: surface, tail: "" } : EDGES.exec(surface).groups;

/**
 * The reading of all of `surface`, or null if what was typed is not kana. The reader may type it whole, or only what
 * stands over the kanji: for 行った, both いった and い give いった. `listed` readings settle which is meant, as for
 * かわい over 可愛い.
 */
export function wholeReading(surface, typed, listed = []) {
  const reading = toHiragana(typed.normalize("NFKC").replace(/\s/g, ""));
  if (!isKana(reading)) return null;
  const { head, tail } = edgesOf(toHiragana(surface));
  const startsWhole = reading.startsWith(head) && reading !== head ? reading : head + reading;
  const hasTail = startsWhole.endsWith(tail) && startsWhole.length > head.length + tail.length;
  const likeliest = hasTail ? startsWhole : startsWhole + tail;
  return [likeliest, head + reading + tail].find((each) => listed.includes(each)) ?? likeliest;
}
