// Calls to the service, which end with an answer or with an error that a reader can act on.

const PATIENCE_MS = 15_000;
const PATIENCE_MS_PER_CHARACTER = 1;
const DOCUMENT_PATIENCE_MS = 180_000;
const RETRY_MS = 1000;
const [TOO_LARGE, REFUSED, BUSY] = [413, 422, 503];

export const modelInfo = () => call("model", { patience: PATIENCE_MS });

/** One record for each of `request.texts`. `signal` abandons the call. */
export async function analyse(request, signal) {
  const patience = PATIENCE_MS + PATIENCE_MS_PER_CHARACTER * request.texts.join("").length;
  return (await call("analyze", { request, patience, signal })).results;
}

/** Ask one of the routes under /documents. They explain a refusal in words that are meant for the reader. */
export function askAboutDocument(route, request, signal) {
  return call(`documents/${route}`, { request, patience: DOCUMENT_PATIENCE_MS, signal, explains: true });
}

async function call(path, { request, patience, signal, explains = false }) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patience);
  const options = { signal: AbortSignal.any([timeout.signal, signal].filter(Boolean)) };
  if (request) {
    Object.assign(options, { method: "POST", headers: { "Content-Type": "application/json" } });
    options.body = JSON.stringify(request);
  }
  let response, body;
  try {
    while ((response = await fetch(path, options)).status === BUSY) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    body = await (response.ok ? response.json() : response.json().catch(() => ({})));
  } catch {
    if (response?.status === BUSY) throw new Error("yomiwake is busy. Try again in a while.");
    const wait = timeout.signal.aborted ? ` after ${Math.round(patience / 1000)} seconds` : "";
    throw new Error(`yomiwake does not answer${wait}. Check that it is still running, and try again.`);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return body;
  if (explains && [REFUSED, TOO_LARGE].includes(response.status) && body.detail) throw new Error(body.detail);
  if (response.status === TOO_LARGE) throw new Error("That is too much at once. Try a shorter text or paragraph.");
  console.warn(path, response.status, body.detail);
  throw new Error(`yomiwake could not do that (error ${response.status}). Try again, or tell whoever runs it.`);
}
