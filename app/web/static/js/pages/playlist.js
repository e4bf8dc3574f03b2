// One playlist: its clips in order, each with a note.

import { get, nearby, send } from "../api.js";
import {
  button,
  emptyState,
  field,
  fill,
  h,
  icon,
  iconButton,
  linkButton,
  pageHead,
  thumbnail,
} from "../dom.js";
import { ask, confirmRemoval, toast } from "../parts/dialogs.js";
import { exportDialog } from "../parts/export.js";
import { outcomeBadge } from "../parts/records.js";
import { makeReel } from "../parts/jobs.js";
import { share } from "../parts/share.js";
import { openTheatre } from "../player/theatre.js";
import { go, setTitle } from "../router.js";
import { session } from "../session.js";
import { count, dotted, duration, headline, when } from "../words.js";

const identity = ({ record_id, role, before_s, after_s }) =>
  [record_id, role, before_s, after_s].join();

export default async function playlistPage({ id, signal }) {
  const path = `/playlists/${id}`;
  const playlist = await get(path, null, signal);
  const [head, list] = [h("div"), h("div")];
  const rows = new Map(playlist.items.map((item) => [item, row(item)]));
  let saving = Promise.resolve();
  let dragged;

  /** One save at a time, so that the last edit is the last to arrive. */
  function saveItems() {
    return (saving = saving.then(save, save));
  }

  /** A save replaces the whole list, so it first takes in what another tab has added. */
  async function save() {
    const known = new Set([...rows.keys()].map(identity));
    const added = (await get(path)).items.filter((item) => !known.has(identity(item)));
    for (const item of added) rows.set(item, row(item));
    playlist.items.push(...added);
    if (added.length) show();
    await send("PATCH", path, { items: playlist.items.map(({ hit, ...item }) => item) });
  }

  function arrange(items) {
    playlist.items = items;
    show();
    saveItems();
  }

  function moveTo(item, index) {
    if (index >= 0)
      arrange(playlist.items.filter((other) => other !== item).toSpliced(index, 0, item));
  }

  function remove(item) {
    const index = playlist.items.indexOf(item);
    arrange(playlist.items.toSpliced(index, 1));
    toast(
      "Removed from the playlist. ",
      button("Undo", () => moveTo(item, index), { look: ".link" }),
    );
  }

  function play(index, through) {
    const hitAt = (at) =>
      playlist.items[at] && { ...playlist.items[at].hit, note: playlist.items[at].note };
    return openTheatre({
      title: playlist.title,
      total: playlist.items.length,
      hitAt,
      index,
      through,
      collectable: false,
    });
  }

  function edit() {
    const fields = [
      field("Name", h("input", { name: "title", required: true, value: playlist.title })),
      field("Note", h("textarea", { name: "note", rows: 3, value: playlist.note })),
    ];
    ask("Edit the playlist", fields, "Save", async (values) => {
      const { title, note } = await send("PATCH", path, values);
      Object.assign(playlist, { title, note });
      show();
    });
  }

  function askDelete() {
    confirmRemoval(
      `Delete “${playlist.title}”?`,
      "Its link stops working. The clips stay in the library.",
      async () => {
        await send("DELETE", path);
        go("/playlists");
      },
    );
  }

  function reelButton(label, look) {
    return button(label, () => saving.then(() => makeReel(path)), { look, symbol: "download" });
  }

  function row(item) {
    const { hit } = item;
    const name = hit ? `${when(hit)} ${headline(hit)}` : "A clip whose match was deleted";
    const place = () => playlist.items.indexOf(item);
    const note = h("input.note", {
      value: item.note,
      placeholder: "Add a note",
      maxLength: 2000,
      readOnly: session.rights !== "write",
      "aria-label": `Note on ${name}`,
      onchange: () => {
        item.note = note.value;
        saveItems();
      },
    });
    const picture = thumbnail(nearby(hit?.thumbnail_url));
    const grip = h("span.grip.writes", { draggable: true, title: "Drag to move" }, icon("grip"));
    const element = h(
      "li.row",
      {
        ondragover: (event) => dragged && event.preventDefault(),
        ondrop: () => dragged && moveTo(dragged, place()),
      },
      grip,
      hit?.clip_url
        ? h(
            "button.poster",
            { type: "button", "aria-label": `Play ${name}`, onclick: () => play(place(), false) },
            picture,
          )
        : picture,
      h(
        ".about",
        h("p.title", hit && outcomeBadge(hit), " ", name),
        hit && h("p.muted.name", dotted(!hit.clip_url && "No video", hit.match_title, hit.phrase)),
        note,
      ),
      h(
        ".actions.writes",
        iconButton("up", "Move up", () => moveTo(item, place() - 1)),
        iconButton("down", "Move down", () => moveTo(item, place() + 1)),
        iconButton("close", "Remove", () => remove(item)),
      ),
    );
    grip.ondragstart = ({ dataTransfer }) => {
      dragged = item;
      dataTransfer.setDragImage(element, 24, 40);
    };
    grip.ondragend = () => (dragged = null);
    return element;
  }

  function show() {
    const { title, note, items } = playlist;
    const hits = items.map(({ hit }) => hit).filter((hit) => hit?.clip_url);
    const length_s = hits.reduce((sum, hit) => sum + hit.end_s - hit.start_s, 0);
    setTitle(title);
    fill(
      head,
      pageHead(
        title,
        dotted(count(items.length, "clip"), length_s && duration(length_s), note),
        hits.length > 0 && [
          button("Play all", () => play(0, true), { look: ".primary", symbol: "play" }),
          button(
            "Share",
            () => share(title, playlist.embed_url, reelButton("Download the MP4", ".primary")),
            { symbol: "share" },
          ),
          reelButton("Download reel"),
          button("Export", () => saving.then(() => exportDialog(path, hits))),
        ],
        iconButton("edit", "Edit the name and note", edit, { look: ".writes", "data-key": "edit" }),
        iconButton("bin", "Delete the playlist", askDelete, { look: ".writes" }),
      ),
    );
    const advice = "Tick clips in a search to add them here.";
    const focused = document.activeElement;
    const ordered = h(
      "ol.rows",
      items.map((item) => rows.get(item)),
    );
    fill(
      list,
      items.length
        ? ordered
        : emptyState("list", "This playlist is empty", advice, linkButton("Search", "/")),
    );
    if (list.contains(focused)) focused.focus();
  }

  show();
  return h(".narrow", head, list);
}
