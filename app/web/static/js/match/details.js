// Dialogs that edit a match and its balls.

import { Problem, send } from "../api.js";
import { button, field, h, icon, iconButton, linkButton } from "../dom.js";
import { ask, confirmRemoval, openDialog } from "../parts/dialogs.js";
import { dotted, duration, headline, label, size } from "../words.js";

const TAG_KINDS = ["stroke", "length", "line", "variation", "field", "contact"];

const input = (name, value, properties) => h("input", { name, value, ...properties });

/** Only what the user changed becomes a correction: the rest goes on following the files. */
const changed = (now, before) =>
  Object.fromEntries(
    Object.entries(now).filter(
      ([name, value]) => String(value ?? "") !== String(before[name] ?? ""),
    ),
  );

export function editMatch(match, onsaved) {
  const [first, second] = match.teams;
  const fields = [
    field("Title", input("title", match.title)),
    h(
      ".pair",
      field("First team", input("first", first)),
      field("Second team", input("second", second)),
    ),
    h(
      ".pair",
      field("Competition", input("competition", match.competition)),
      field("Date", input("date", match.date, { type: "date" })),
    ),
  ];
  ask("Match details", fields, "Save", async (values) => {
    const teams = [values.first, values.second].map((team) => team.trim());
    if (teams.filter(Boolean).length === 1) throw new Problem("Name both teams, or neither.");
    const details = {
      title: values.title.trim() || null,
      competition: values.competition.trim() || null,
      date: values.date || null,
      teams: teams[0] ? teams : null,
    };
    onsaved(await send("PATCH", `/matches/${match.id}`, changed(details, match)));
  });
}

export const deleteMatch = (match, ondeleted) =>
  confirmRemoval(
    `Delete “${match.title}”?`,
    "Its uploaded videos, its commentary and your corrections go too, and links to its clips stop working.",
    async () => ondeleted(await send("DELETE", `/matches/${match.id}`)),
  );

export function manageFiles(match, onchange) {
  const path = `/matches/${match.id}`;
  const finish = async (method, where) => {
    await send(method, path + where);
    dialog.close();
    onchange();
  };
  const videoRow = (video) =>
    h(
      "li",
      icon("film"),
      h("span.name", video.name),
      h("span.muted", dotted(duration(video.duration_s), size(video.size_bytes))),
      iconButton("bin", `Delete ${video.name}`, () =>
        confirmRemoval(`Delete ${video.name}?`, "The clips from this video go with it.", () =>
          finish("DELETE", `/videos/${video.id}`),
        ),
      ),
    );
  const dialog = openDialog("Files", [
    h(
      "ul.files",
      match.videos.map(videoRow),
      match.commentary.map((name) => h("li", icon("page"), h("span.name", name))),
    ),
    h(
      ".actions.end",
      button("Annotate again", () => finish("POST", "/annotate")),
      linkButton("Add video or commentary", `/upload?match=${match.id}`, { look: ".primary" }),
    ),
  ]);
}

export function editBall(ball, onsaved) {
  const save = async (changes) => onsaved(await send("PATCH", `/deliveries/${ball.id}`, changes));
  const text = h("textarea", { name: "text", rows: 3, value: ball.text });
  const tagInput = (kind) => field(label(kind), input(kind, ball.tags[kind]?.join(", ")));
  const undo = button(
    "Undo all my edits to this ball",
    async () => {
      await save({ text: null, tags: null });
      undo.closest("dialog").close();
    },
    { look: ".link" },
  );
  const fields = [
    field("Commentary", text),
    h(".pair", TAG_KINDS.map(tagInput)),
    h(
      "small",
      "Separate tags with commas. Those that you leave alone follow the commentary. ",
      ball.corrected && undo,
    ),
  ];
  ask(`${ball.ball} ${headline(ball)}`, fields, "Save", (values) => {
    const split = (kind) =>
      values[kind]
        .split(",")
        .map((tag) => tag.trim())
        .filter(Boolean);
    const tags = Object.fromEntries(TAG_KINDS.map((kind) => [kind, split(kind)]));
    return save({ ...changed({ text: text.value }, ball), tags: changed(tags, ball.tags) });
  });
}
