// Sends the videos one after another, and shows how far they have got.

import { Problem } from "../api.js";
import { button, fill, h } from "../dom.js";
import { dotted, duration, size } from "../words.js";
import { upload } from "./tus.js";

/** Returns the uploads' ids. The progress shows in `place` and, on other pages, in the masthead. */
export async function transfer(files, place) {
  const stopping = new AbortController();
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const bar = h("progress", { max: total, value: 0, "aria-label": "Upload" });
  const words = h("span", "Starting…");
  const masthead = document.getElementById("add-label");
  const usualLabel = masthead.textContent;
  let first;

  function report(sent) {
    if (sent === null) {
      first = null;
      return fill(
        words,
        "The connection is lost. The upload will go on by itself when it is back.",
      );
    }
    first ??= { sent, at: performance.now() };
    const elapsed_s = (performance.now() - first.at) / 1000;
    const left_s = ((total - sent) / (sent - first.sent)) * elapsed_s;
    const estimate = elapsed_s > 2 && isFinite(left_s) && `about ${duration(left_s)} left`;
    bar.value = sent;
    fill(words, dotted(`${size(sent)} of ${size(total)}`, estimate));
    masthead.textContent = `Uploading ${Math.floor((100 * sent) / total)}%`;
  }

  fill(
    place,
    h(
      ".progress",
      words,
      button("Pause", () => stopping.abort()),
      bar,
    ),
  );
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: stopping.signal });
  const ids = [];
  let done = 0;
  try {
    for (const file of files) {
      const reportFile = (sent) => report(sent === null ? null : done + sent);
      ids.push(
        await upload(file, reportFile, stopping.signal).catch((error) => explain(error, file)),
      );
      done += file.size;
    }
    return ids;
  } finally {
    stopping.abort();
    masthead.textContent = usualLabel;
    fill(place);
  }
}

function explain(error, file) {
  if (!["NotFoundError", "NotReadableError"].includes(error.name)) throw error;
  throw new Problem(`${file.name} has been moved or changed. Remove it here, and choose it again.`);
}
