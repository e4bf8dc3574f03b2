// The ticked hits. They stay ticked from one search to the next, until they go into a playlist.

import { button, fill, h } from "../dom.js";
import { addToPlaylist, itemOf } from "../parts/playlists.js";
import { count } from "../words.js";

const ticked = new Map();

export const tray = h(".tray", { role: "region", "aria-label": "Ticked clips", hidden: true });

function showTicks() {
  for (const box of document.querySelectorAll(".hit .tick")) box.checked = ticked.has(box.value);
  tray.hidden = !ticked.size;
  fill(
    tray,
    h("strong", `${count(ticked.size, "clip")} ticked`),
    button("Add to a playlist", () => addToPlaylist([...ticked.values()], untickAll), {
      look: ".primary",
    }),
    button("Clear", untickAll, { look: ".quiet" }),
  );
}

function untickAll() {
  ticked.clear();
  showTicks();
}

export function tickAll(hits) {
  for (const hit of hits) if (hit.clip_url) ticked.set(hit.id, itemOf(hit));
  showTicks();
}

export function tickBox(hit, label) {
  const onchange = ({ target }) => {
    ticked.delete(hit.id);
    tickAll(target.checked ? [hit] : []);
  };
  const properties = { type: "checkbox", value: hit.id, checked: ticked.has(hit.id), onchange };
  return h(
    "label.tick-area.writes",
    h("input.tick", { ...properties, "aria-label": `Tick ${label}` }),
  );
}
