// The line that tells the reader what happened.

import { byId } from "./dom.js";

const status = byId("status");

export const count = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

export function report(message, { failed = false } = {}) {
  status.textContent = message;
  status.classList.toggle("failed", failed);
}

/** The same action, which reports its failure instead of throwing it. */
export const reporting =
  (action) =>
  async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      report(error.message, { failed: true });
    }
  };
