// One match: the player beside the ball-by-ball list, where balls are checked and corrected.

import { get, poll, send, working } from "../api.js";
import { button, emptyState, fill, h, iconButton, linkButton, notice, pageHead } from "../dom.js";
import { BallList } from "../match/ball-list.js";
import { deleteMatch, editBall, editMatch, manageFiles } from "../match/details.js";
import { statusPanel } from "../match/status.js";
import { Viewer } from "../match/viewer.js";
import { toast } from "../parts/dialogs.js";
import { exportDialog } from "../parts/export.js";
import { addToPlaylist } from "../parts/playlists.js";
import { go, query, setTitle } from "../router.js";
import { session } from "../session.js";
import { clock, count, day, dotted, label } from "../words.js";

export default async function matchPage({ id, signal }) {
  const path = `/matches/${id}`;
  const [head, status, stage] = [h("div"), h(".status"), h(".stage")];
  const list = new BallList({
    onchoose: (record) => match.videos.length && viewer.goTo(record),
    toolsFor,
  });
  const viewer = new Viewer({
    signal,
    move: (steps) => list.move(steps),
    keys: { h: () => list.chosen?.ball && session.rights === "write" && pinHere(list.chosen) },
    onplaying: (recordId) => list.markPlaying(recordId),
  });
  let match;
  let watching = false;

  async function load() {
    const parts = ["", "/shots", "/annotations"].map((part) => get(path + part, null, signal));
    const [read, { shots }, { annotations }] = await Promise.all(parts);
    match = { ...read, shots, phrases: annotations, records: [...read.deliveries, ...read.events] };
    setTitle(match.title);
    fill(head, heading());
    if (!match.videos.length) fill(stage, noVideo(match));
    else if (!viewer.player.element.parentNode) fill(stage, viewer.elements);
    viewer.show(match);
    list.show(match.records);
    showStatus(match);
  }

  function showStatus(summary) {
    const warnings = summary.warnings.map((warning) => notice("warning", warning));
    const folded = h(
      "details",
      h("summary", count(warnings.length, "note"), " on this match"),
      warnings,
    );
    fill(status, statusPanel(summary, showStatus) ?? (warnings.length > 2 ? folded : warnings));
    if (working(summary) && !watching) watch();
  }

  async function watch() {
    watching = true;
    for await (const summary of poll(() => get(`${path}/progress`, null, signal), signal)) {
      if (!working(summary)) break;
      showStatus(summary);
    }
    watching = false;
    await load();
  }

  function heading() {
    const { title, teams, competition, date, records } = match;
    const placed = records.filter(({ clip }) => clip).length;
    const total = count(records.length, match.sport === "cricket" ? "ball" : "event");
    const sides = teams.join(" v ");
    const about = [!title.includes(sides) && sides, competition, day(date)];
    return pageHead(
      title,
      dotted(...about, records.length && `${placed} of ${total} placed`),
      linkButton("Search this match", `/?match=${id}`, { look: ".primary", symbol: "search" }),
      button("Export", () => exportDialog(path), { symbol: "download" }),
      button("Files", () => manageFiles(match, load), { look: ".writes", symbol: "page" }),
      iconButton("edit", "Edit the details", () => editMatch(match, load), { look: ".writes" }),
      iconButton("bin", "Delete the match", () => deleteMatch(match, () => go("/library")), {
        look: ".writes",
      }),
    );
  }

  async function pin(ball, method, where, message) {
    showStatus(await send(method, `/deliveries/${ball.id}/pin`, where));
    toast(`${ball.ball} ${message}`);
  }

  function pinHere(ball) {
    const { footage, video } = viewer;
    footage.pause();
    const where = { video: video.name, stroke_s: footage.time_s };
    return pin(
      ball,
      "PUT",
      where,
      `is pinned at ${clock(where.stroke_s, 1)}. Its neighbours will follow.`,
    );
  }

  function toolsFor(record) {
    const tool = (words, action, options) =>
      button(words, action, { "data-key": words, ...options });
    const tags = Object.entries(record.tags ?? {}).flatMap(([kind, values]) =>
      values.map((value) => h("span.chip", { title: label(kind) }, value)),
    );
    const pinning = record.ball &&
      match.videos.length > 0 && [
        tool("This ball is here", () => pinHere(record), { look: ".primary", symbol: "pin" }),
        record.pin
          ? tool("Unpin", () => pin(record, "DELETE", null, "is unpinned."))
          : tool("Not in the video", () =>
              pin(record, "PUT", { absent: true }, "is marked as not shown."),
            ),
      ];
    return [
      h(".chips", tags),
      pinning &&
        h(
          "small.writes",
          record.clip ? "In the wrong place? " : "",
          "Pause as the ball reaches the batter, then:",
        ),
      h(
        ".actions.writes",
        pinning,
        record.ball && iconButton("edit", "Edit the text and tags", () => editBall(record, load)),
        record.clip &&
          iconButton("list", "Add to a playlist", () => addToPlaylist([{ record_id: record.id }])),
      ),
    ];
  }

  await load();
  const asked = match.records.find((record) => record.id === query().get("at"));
  if (asked) requestAnimationFrame(() => list.choose(asked));
  return h(".match-page", head, status, h(".match", stage, list.element));
}

const noVideo = ({ id }) =>
  emptyState(
    "film",
    "No video yet",
    "The commentary can be searched already. Add the video to watch what you find.",
    linkButton("Add video", `/upload?match=${id}`, { look: ".primary.writes" }),
  );
