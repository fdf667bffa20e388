// Calls to the service, which end with an answer or with an error that a reader can act on.

const PATIENCE_MS = 15_000;
const PATIENCE_MS_PER_CHARACTER = 1;
const RETRY_MS = 1000;
const QUEUE_FULL = 503;

export const modelInfo = () => call("model", {}, PATIENCE_MS);

/** One record for each of `request.texts`. `signal` abandons the call. */
export async function analyse(request, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const patience = PATIENCE_MS + PATIENCE_MS_PER_CHARACTER * request.texts.join("").length;
  return (await call("analyze", options, patience, signal)).results;
}

async function call(path, options, patience, abandoned) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patience);
  const signal = AbortSignal.any([timeout.signal, abandoned].filter(Boolean));
  let response, body;
  try {
    while ((response = await fetch(path, { ...options, signal })).status === QUEUE_FULL) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    body = await (response.ok ? response.json() : response.json().catch(() => ({})));
  } catch {
    if (response?.status === QUEUE_FULL) throw new Error("The service is busy. Try again in a while.");
    const wait = timeout.signal.aborted ? ` after ${Math.round(patience / 1000)} seconds` : "";
    throw new Error(`The service does not answer${wait}. Check that it is running, and try again.`);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Error(body.detail ?? `The service answered ${response.status}.`);
  return body;
}
