import { get, nearby } from "../api.js";
import { emptyState, h, linkButton, pageHead, thumbnail } from "../dom.js";
import { setTitle } from "../router.js";
import { count, dotted } from "../words.js";

export default async function playlistsPage({ signal }) {
  setTitle("Playlists");
  const { playlists } = await get("/playlists", null, signal);
  if (!playlists.length) {
    return emptyState(
      "list",
      "No playlists yet",
      "Search, tick the clips that you want, and choose “Add to a playlist”. A playlist can be shared as a link or saved as one video.",
      linkButton("Find some clips", "/", { look: ".primary", symbol: "search" }),
    );
  }
  return h(
    ".narrow",
    pageHead("Playlists", count(playlists.length, "playlist")),
    h("ul.rows", playlists.map(row)),
  );
}

const row = (playlist) =>
  h(
    "li.row",
    thumbnail(nearby(playlist.thumbnail_url)),
    h(
      ".about",
      h("a.title", { href: `/playlists/${playlist.id}` }, playlist.title),
      h("p.muted.name", dotted(count(playlist.count, "clip"), playlist.note)),
    ),
  );
