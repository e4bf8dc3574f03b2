// Calls to the HTTP API. Every failure becomes a Problem whose message is fit to show.

export class Problem extends Error {
  /** `status` is 0 when the server could not be reached. */
  constructor(message, status = 0, choices = []) {
    super(message);
    this.status = status;
    this.choices = choices;
  }
}

const UNREACHABLE = "Sightscreen is not answering. Check that it is running, then try again.";

export function problemOf(status, body) {
  try {
    const { detail, choices } = JSON.parse(body);
    return new Problem(detail.toString(), status, choices);
  } catch {
    return new Problem(status ? `The server answered with error ${status}.` : UNREACHABLE, status);
  }
}

export const address = (path, query) =>
  `/api/v1${path}${query ? `?${new URLSearchParams(query)}` : ""}`;

export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Problem(UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("signedout"));
  throw problemOf(response.status, await response.text());
}

export const get = async (path, query, signal) =>
  (await request(address(path, query), { signal })).json();

/** `body` is a FormData, or an object to send as JSON. */
export async function send(method, path, body, signal) {
  const json = body && !(body instanceof FormData);
  const response = await request(address(path), {
    method,
    signal,
    body: json ? JSON.stringify(body) : body,
    headers: json ? { "Content-Type": "application/json" } : {},
  });
  return response.status === 204 ? null : response.json();
}

export const working = ({ status }) => status === "queued" || status === "processing";

export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal?.throwIfAborted();
}

/** Yields `read()` again and again, and waits out a server that is restarting. */
export async function* poll(read, signal, everyMs = 700) {
  for (;;) {
    await pause(everyMs, signal);
    try {
      yield await read();
    } catch (error) {
      if (!(error.status === 0 || error.status >= 500)) throw error;
    }
  }
}

/** A link names the public URL, which may be a long way round to this very server. */
export const nearby = (url) => url && url.slice(new URL(url).origin.length);
