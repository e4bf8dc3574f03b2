// Resumable uploads (tus 1.0). The browser remembers each file's address on the server, so an
// upload goes on from where it stopped after a lost connection, a restart or a closed tab.

import { address, pause, problemOf, request } from "../api.js";

/** Well under the 100 MB at which proxies cap a request. */
const CHUNK_BYTES = 16 * 2 ** 20;
const RETRY_MS = 2000;
const TUS = { "Tus-Resumable": "1.0.0" };

const memoryKey = (file) => `upload ${file.size} ${file.lastModified} ${file.name}`;
export const forget = (file) => localStorage.removeItem(memoryKey(file));

/** Returns the finished upload's id. `report` gets the bytes sent, or null while the line is down. */
export async function upload(file, report, signal) {
  for (;;) {
    try {
      let { id, offset } = (await resume(file, signal)) ?? (await create(file, signal));
      while (offset < file.size) {
        const from = offset;
        offset = await patch(id, file, from, (bytes) => report(from + bytes), signal);
      }
      report(file.size);
      return id;
    } catch (error) {
      if (![0, 409, 423, 502, 503, 504].includes(error.status)) throw error;
      // A file that has been moved or changed fails just as a lost connection does.
      await file.slice(0, 1).arrayBuffer();
      report(null);
      await pause(RETRY_MS, signal);
    }
  }
}

async function resume(file, signal) {
  const id = localStorage.getItem(memoryKey(file));
  if (!id) return null;
  try {
    const { headers } = await request(address(`/uploads/${id}`), {
      method: "HEAD",
      headers: TUS,
      signal,
    });
    return { id, offset: Number(headers.get("Upload-Offset")) };
  } catch (error) {
    if (error.status === 404) return null;
    throw error;
  }
}

async function create(file, signal) {
  const name = btoa(String.fromCodePoint(...new TextEncoder().encode(file.name)));
  const headers = { ...TUS, "Upload-Length": file.size, "Upload-Metadata": `filename ${name}` };
  const response = await request(address("/uploads"), { method: "POST", headers, signal });
  const id = response.headers.get("Location").split("/").pop();
  localStorage.setItem(memoryKey(file), id);
  return { id, offset: 0 };
}

// XMLHttpRequest, because fetch does not tell how much it has sent.
function patch(id, file, offset, report, signal) {
  signal.throwIfAborted();
  const xhr = new XMLHttpRequest();
  xhr.open("PATCH", address(`/uploads/${id}`));
  const headers = {
    ...TUS,
    "Upload-Offset": offset,
    "Content-Type": "application/offset+octet-stream",
  };
  for (const header of Object.entries(headers)) xhr.setRequestHeader(...header);
  xhr.upload.onprogress = (event) => report(event.loaded);
  signal.onabort = () => xhr.abort();
  return new Promise((resolve, reject) => {
    xhr.onloadend = () => {
      if (xhr.status === 204) resolve(Number(xhr.getResponseHeader("Upload-Offset")));
      else reject(signal.reason ?? problemOf(xhr.status, xhr.responseText));
    };
    xhr.send(file.slice(offset, offset + CHUNK_BYTES));
  });
}
