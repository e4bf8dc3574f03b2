// The matches, and how each one stands.

import { address, get, poll, working } from "../api.js";
import { fill, h, iconButton, pageHead, thumbnail } from "../dom.js";
import { deleteMatch, editMatch } from "../match/details.js";
import { progressBar } from "../match/status.js";
import { emptyLibrary } from "../parts/empty-library.js";
import { pager } from "../parts/pager.js";
import { query, setTitle } from "../router.js";
import { count, day, dotted, duration, label } from "../words.js";

const PAGE = 30;

export default async function libraryPage({ signal }) {
  setTitle("Library");
  const page = h(".narrow");
  const offset = Number(query().get("offset")) || 0;
  const read = () => get("/matches", { limit: PAGE, offset }, signal);
  const refresh = async () => show(await read());
  let rows = new Map();

  function show({ total, matches }) {
    // Rows that have not changed are kept, so that their pictures do not blink.
    const keys = matches.map((match) => JSON.stringify(match));
    rows = new Map(keys.map((key, index) => [key, rows.get(key) ?? row(matches[index], refresh)]));
    const list = [
      pageHead("Library", count(total, "match", "matches")),
      h("ul.rows", [...rows.values()]),
    ];
    fill(page, total ? [list, pager(offset, PAGE, total)] : emptyLibrary());
    return matches.some(working);
  }

  async function watch() {
    for await (const library of poll(read, signal, 1500)) if (!show(library)) break;
  }

  if (await refresh()) watch();
  return page;
}

function row(match, refresh) {
  const { id, title, sport, competition, date, videos, poster } = match;
  const length_s = videos.reduce((sum, video) => sum + video.duration_s, 0);
  const still = poster ?? (videos[0] && { video_id: videos[0].id, at_s: videos[0].duration_s / 2 });
  return h(
    "li.row",
    thumbnail(still && address(`/videos/${still.video_id}/still.jpg`, { at_s: still.at_s })),
    h(
      ".about",
      h("a.title", { href: `/matches/${id}`, "data-key": id }, title),
      h(
        "p.muted",
        dotted(label(sport), competition, day(date), length_s ? duration(length_s) : "no video"),
      ),
      working(match) ? progressBar(match) : standing(match),
    ),
    h(
      ".actions.writes",
      iconButton("edit", `Edit ${title}`, () => editMatch(match, refresh), {
        "data-key": `edit ${id}`,
      }),
      iconButton("bin", `Delete ${title}`, () => deleteMatch(match, refresh), {
        "data-key": `delete ${id}`,
      }),
    ),
  );
}

function standing({ status, error, sport, records, placed, warnings, videos }) {
  const total = records && count(records, sport === "cricket" ? "ball" : "event");
  const summary = dotted(
    total && (videos.length ? `${placed} of ${total} placed` : total),
    videos.some((video) => video.missing) && "a video file has moved",
    warnings.length && count(warnings.length, "note"),
  );
  return h("p", h("span.state", { "data-status": status }, label(status)), " ", error ?? summary);
}
