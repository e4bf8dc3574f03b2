// Files that the server cuts in the background. `path` is that of a search, a playlist or a match.

import { Problem, get, nearby, poll, send, working } from "../api.js";
import { fill, h, linkButton, notice } from "../dom.js";
import { count, duration } from "../words.js";
import { openDialog } from "./dialogs.js";

export const makeReel = (path, parameters) =>
  make("reel", "Your reel", path, parameters, (src) => [
    h("video.reel", { src, controls: true, playsInline: true }),
    notice("good", "The reel is in your downloads. Send it like any other video."),
  ]);

export const makeDataset = (path, parameters) =>
  make("dataset", "Your data set", path, parameters, () =>
    notice("good", "The data set is in your downloads."),
  );

/** Shows the job's progress, saves its file, and then shows `result(url)`. */
async function make(kind, title, path, parameters, result) {
  const bar = h("progress", { value: 0, "aria-label": title });
  const words = h("p", "Starting…");
  const body = h(".stack", words, bar);
  const { signal } = openDialog(title, body);
  try {
    let job = await send(
      "POST",
      `${path}/${kind}?${new URLSearchParams(parameters)}`,
      null,
      signal,
    );
    fill(
      words,
      `Cutting ${count(job.clips, "clip")}, ${duration(job.length_s)} in all. The file is saved when it is ready.`,
    );
    if (working(job)) {
      for await (job of poll(() => get(`/${kind}s/${job.id}`, null, signal), signal)) {
        bar.value = job.progress;
        if (!working(job)) break;
      }
    }
    if (!job.url) throw new Problem(job.error);
    const save = linkButton("Save it again", nearby(job.url), { symbol: "download", download: "" });
    fill(body, result(save.href), h(".actions.end", save));
    save.click();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(body, notice("error", error.message));
  }
}
