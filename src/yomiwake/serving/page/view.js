// Shows the work after each change, and keeps it for a reload.

import { byId } from "./dom.js";
import { closeEditor } from "./editor.js";
import { needsCheck, showFurigana, updateFurigana } from "./furigana.js";
import { currentLevel } from "./level.js";
import { showList } from "./list.js";
import { count, report } from "./status.js";
import { keep } from "./storage.js";
import { showTable } from "./table.js";
import { work } from "./work.js";

/** After a new analysis, in which `lost` corrections lost their word, or a new level. */
export function showAll({ lost = 0 } = {}) {
  closeEditor();
  showFurigana(work.sentences);
  showTable(work.sentences);
  const hasText = work.texts.some((text) => text.trim());
  byId("result").hidden = !hasText;
  const { file } = currentLevel();
  Object.assign(byId("forget-known"), { hidden: !file, textContent: `Stop using ${file?.name}` });
  const loss = `${count(lost, "correction")} no longer ${lost > 1 ? "fit" : "fits"} the text: see Corrections.`;
  showRest(lost ? loss : hasText ? "Click a word to correct its reading." : "There is no text to read.");
}

/** After a change to the corrections. */
export function showCorrected(message) {
  updateFurigana(work.sentences);
  showTable(work.sentences, { keepLength: true });
  showRest(message);
}

function showRest(message) {
  const doubtful = work.sentences.reduce((sum, { units }) => sum + units.filter(needsCheck).length, 0);
  byId("doubtful-count").textContent = doubtful ? `${count(doubtful, "reading")} to check` : "Nothing to check";
  byId("previous-doubtful").disabled = byId("next-doubtful").disabled = !doubtful;
  byId("undo").disabled = !work.history.length;
  byId("output").hidden = true;
  showList();
  const { texts, corrections, accent } = work;
  const save = (level) => keep("work", { texts, corrections, accent, level });
  const saveWithoutFiles = () =>
    keep("upload", { name: byId("document-name").textContent }) && save({ ...currentLevel(), file: null });
  const isKept = save(currentLevel()) || saveWithoutFiles();
  report(
    isKept || !corrections.length
      ? message
      : `${message} This browser cannot keep corrections through a reload: save them.`,
  );
}
