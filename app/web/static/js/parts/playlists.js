// The dialog that puts clips into a playlist, new or old.

import { get, send } from "../api.js";
import { field, h, select } from "../dom.js";
import { query } from "../router.js";
import { capitalise, count } from "../words.js";
import { ask, toast } from "./dialogs.js";

let lastUsed = "";

/** A hit becomes an item that plays the same seconds, and follows its ball if that is moved. */
export const itemOf = ({ id, role }) => ({
  record_id: id,
  role,
  before_s: Number(query().get("lead_s")),
  after_s: Number(query().get("lag_s")),
});

export async function addToPlaylist(items, onadded = () => {}) {
  const { playlists } = await get("/playlists");
  const title = h("input", { required: true, value: capitalise(query().get("q") ?? "") });
  const choices = playlists.map(({ id, title }) => [id, title]);
  const choice = select([["", "A new playlist"], ...choices], {
    value: playlists.some(({ id }) => id === lastUsed) ? lastUsed : "",
  });
  const naming = field("Name", title);
  choice.onchange = () => (title.disabled = naming.hidden = Boolean(choice.value));
  choice.onchange();
  const clips = count(items.length, "clip");
  ask(
    `Add ${clips} to a playlist`,
    [playlists.length > 0 && field("Playlist", choice), naming],
    "Add",
    async () => {
      const playlist = choice.value
        ? await send("POST", `/playlists/${choice.value}/items`, { items })
        : await send("POST", "/playlists", { title: title.value, items });
      lastUsed = playlist.id;
      onadded();
      toast(
        `Added ${clips}.`,
        h("a", { href: `/playlists/${playlist.id}` }, `Open “${playlist.title}”`),
      );
    },
  );
}
