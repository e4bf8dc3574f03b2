// A dialog that plays hits, each for just its own seconds.

import { nearby } from "../api.js";
import { button, fill, h, linkButton } from "../dom.js";
import { openDialog } from "../parts/dialogs.js";
import { addToPlaylist, itemOf } from "../parts/playlists.js";
import { highlighted, outcomeBadge, placeInMatch } from "../parts/records.js";
import { shareClip } from "../parts/share.js";
import { dotted, headline, when } from "../words.js";
import { prepare, stretchUrl } from "./footage.js";
import { Player, keyHints } from "./player.js";

const LONGEST_STRETCH_S = 59;

/**
 * `hitAt(index)` gives a hit, or nothing past either end, and may fetch more.
 * With `through`, each clip is followed by the next.
 */
export function openTheatre({
  title,
  hitAt,
  total,
  index = 0,
  through = false,
  collectable = true,
}) {
  const [stage, about] = [h("div"), h(".now-playing")];
  const dialog = openDialog(title, [stage, about, keyHints(["W", "whole ball"])], ".theatre");
  const player = new Player({ move, keys: { w: toggleWhole }, signal: dialog.signal });
  let whole = false;

  function source(hit) {
    if (!whole) return [nearby(hit.clip_url), hit];
    const { start_s } = hit.clip;
    const end_s = Math.min(hit.clip.end_s, start_s + LONGEST_STRETCH_S);
    return [stretchUrl(hit.video_id, start_s, end_s), { start_s, end_s }];
  }

  /** Hits that no video shows are passed over. */
  async function playable(from, step) {
    for (let at = from, hit; (hit = await hitAt(at)); at += step)
      if (hit.clip_url) return [at, hit];
    return [];
  }

  async function play(from, step) {
    const [at, hit] = await playable(from, step);
    if (!hit || !dialog.open) return;
    index = at;
    player.footage.openClip(...source(hit));
    player.caption.textContent = hit.note ?? "";
    fill(about, describe(hit));
    const [, next] = await playable(at + 1, 1);
    player.footage.video.oncanplaythrough = () => next && prepare(source(next)[0]);
  }

  function move(step) {
    return play(index + step, step);
  }

  function toggleWhole() {
    whole = !whole;
    return play(index, 1);
  }

  const item = (hit) => (whole ? { record_id: hit.id } : itemOf(hit));
  const describe = (hit) => [
    h(
      "div",
      h("h3", outcomeBadge(hit), when(hit), " ", headline(hit)),
      h("p", highlighted(hit.text || hit.phrase, hit.text ? hit.text_highlights : hit.highlights)),
      h("p.muted", { "aria-live": "polite" }, dotted(`${index + 1} of ${total}`, hit.match_title)),
    ),
    h(
      ".actions",
      hit.ball && button("Whole ball", toggleWhole, { "aria-pressed": whole, "data-key": "whole" }),
      linkButton("In the match", placeInMatch(hit)),
      collectable &&
        button("Add to a playlist", () => addToPlaylist([item(hit)]), { look: ".writes" }),
      button("Share", () => shareClip(hit), { symbol: "share" }),
    ),
  ];

  player.footage.addEventListener("end", () => {
    if (player.looping) player.footage.play();
    else if (through) move(1);
  });
  stage.append(player.element);
  player.element.querySelector("[title=Play]").focus();
  return play(index, 1);
}
