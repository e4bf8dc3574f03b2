// One match: the player beside the ball-by-ball list, where balls are checked and corrected.

import { get, poll, working } from "../api.js";
import { button, emptyState, fill, h, iconButton, linkButton, notice, pageHead } from "../dom.js";
import { BallList } from "../match/ball-list.js";
import { ballTools } from "../match/ball-tools.js";
import { deleteMatch, editMatch, manageFiles } from "../match/details.js";
import { statusPanel } from "../match/status.js";
import { Viewer } from "../match/viewer.js";
import { exportDialog } from "../parts/export.js";
import { go, query, setTitle } from "../router.js";
import { count, day, dotted } from "../words.js";

export default async function matchPage({ id, signal }) {
  const path = `/matches/${id}`;
  const [head, status, stage] = [h("div"), h(".status"), h(".stage")];
  const viewer = new Viewer({
    signal,
    move: (steps) => list.move(steps),
    keys: { h: () => pinHere(list.chosen) },
    onplaying: (recordId) => list.markPlaying(recordId),
  });
  const { toolsFor, pinHere } = ballTools(viewer, { onpinned: showStatus, onedited: load });
  const list = new BallList({ toolsFor, onchoose: (record) => viewer.goTo(record) });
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
    list.reveal();
    showStatus(match);
  }

  function showStatus(summary) {
    const warnings = summary.warnings.map((warning) => notice("warning", warning));
    const folded = h(
      "details",
      h("summary", count(warnings.length, "note"), " on this match"),
      warnings,
    );
    fill(status, statusPanel(summary, showStatus), warnings.length > 2 ? folded : warnings);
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
      linkButton("Find clips", `/?match=${id}`, { look: ".primary", symbol: "search" }),
      button("Export", () => exportDialog(path, [match]), { symbol: "download" }),
      button("Files", () => manageFiles(match, load), { look: ".writes", symbol: "page" }),
      iconButton("edit", "Edit the details", () => editMatch(match, load), { look: ".writes" }),
      iconButton("bin", "Delete the match", () => deleteMatch(match, () => go("/library")), {
        look: ".writes",
      }),
    );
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
