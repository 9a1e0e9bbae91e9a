const RETRY_DELAY_MS = 1000;
const UNREACHABLE_TEXT = "The server did not answer. Check the board, then try again.";

export class HttpError extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** Whether a later identical request may succeed: a network error, a rate limit, or a proxy's error during a restart. */
const isTransient = (error) => !(error instanceof HttpError) || error.status === 429 || error.status >= 500;

export const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function fetchJson(path, options) {
  const response = await fetch(`/api/${path}`, options);
  const body = await response.text();
  if (!response.ok) throw new HttpError(response.status, body);
  return body ? JSON.parse(body) : {};
}

/** Retries transient errors until `signal` aborts. Omits `longPollQuery` while offline, to detect the recovery at once. */
export async function getJson(path, signal, longPollQuery = "") {
  const banner = document.getElementById("offline");
  for (let query = banner.hidden ? longPollQuery : ""; ; query = "") {
    try {
      const body = await fetchJson(path + query, { signal });
      banner.hidden = true;
      return body;
    } catch (error) {
      if (signal.aborted) throw error;
      banner.hidden = !isTransient(error);
      if (banner.hidden) throw error;
      await sleep(RETRY_DELAY_MS);
    }
  }
}

/** Never retries, because the server may have executed the request. The error's message is for the player. */
export async function sendJson(method, path, body = {}) {
  try {
    return await fetchJson(path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
  } catch (error) {
    throw error instanceof HttpError && error.status < 500 ? error : new Error(UNREACHABLE_TEXT, { cause: error });
  }
}
