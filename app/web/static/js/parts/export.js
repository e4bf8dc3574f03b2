// Exports of a search, a playlist or a match. `path` is that thing's own path in the API.

import { address, request } from "../api.js";
import { h, whileBusy } from "../dom.js";
import { count } from "../words.js";
import { openDialog, toast } from "./dialogs.js";
import { makeDataset, makeReel } from "./jobs.js";

const FORMATS = {
  csv: ["Spreadsheet (CSV)", "One row a clip, for Excel, Numbers or Sheets"],
  sportscode: ["Sportscode XML", "A coded timeline for video analysis software"],
  edl: ["Edit decision list (CMX 3600)", "A cut list for video editors"],
  otio: ["OpenTimelineIO", "A timeline for video editors, with names and notes"],
  vtt: ["Captions (WebVTT)", "The commentary as subtitles"],
  json: ["JSON", "Every field, for programs"],
};
const FOOTBALL_FORMATS = {
  ...FORMATS,
  soccernet: ["SoccerNet results", "For its action spotting evaluation"],
};

/** `contents` are the match, or the hits: each has a `sport`. */
export function exportDialog(path, contents, parameters = []) {
  const football = contents.length > 0 && contents.every(({ sport }) => sport === "football");
  const formats = football ? FOOTBALL_FORMATS : FORMATS;

  // Fetched rather than linked to, so that a refusal is a message and not a saved file.
  async function save(format) {
    const response = await request(address(`${path}/export`, [...parameters, ["format", format]]));
    const [, name] = response.headers
      .get("Content-Disposition")
      .match(/.*filename\*?=(?:utf-8''|")?([^";]+)/i);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: decodeURIComponent(name) }).click();
    URL.revokeObjectURL(href);
    const unseen = Number(response.headers.get("Sightscreen-Without-Video"));
    if (unseen) toast(`Saved, leaving out ${count(unseen, "hit")} that no video shows.`);
  }

  function choice([name, use], action) {
    const onclick = () =>
      whileBusy(control, async () => {
        await action();
        dialog.close();
      });
    const control = h("button", { type: "button", onclick }, h("strong", name), h("small", use));
    return h("li", control);
  }

  const dialog = openDialog(
    "Export",
    h(
      "ul.choices",
      choice(
        ["Video reel (MP4)", "The clips joined into one video"],
        () => void makeReel(path, parameters),
      ),
      Object.entries(formats).map(([format, words]) => choice(words, () => save(format))),
      choice(
        ["Labelled data set (ZIP)", "Clips in a folder per label, for training models"],
        () => void makeDataset(path, parameters),
      ),
    ),
  );
}
