// What shows under the chosen ball: its tags, and the ways to correct it.

import { send } from "../api.js";
import { button, h } from "../dom.js";
import { toast } from "../parts/dialogs.js";
import { addToPlaylist } from "../parts/playlists.js";
import { session } from "../session.js";
import { clock, label } from "../words.js";
import { isUnsure } from "./ball-list.js";
import { editBall } from "./details.js";

/** `onpinned` gets the match, whose balls are then re-aligning. */
export function ballTools(viewer, { onpinned, onedited }) {
  const pinnable = (record) => record?.ball && viewer.video && session.rights === "write";

  async function change(ball, method, pin, result) {
    onpinned(await send(method, `/deliveries/${ball.id}/pin`, pin));
    toast(`${ball.ball} ${result}.`);
  }

  const pinAt = (ball, { video, stroke_s }) =>
    change(ball, "PUT", { video, stroke_s }, `is pinned at ${clock(stroke_s, 1)}`);

  function pinHere(ball) {
    if (!pinnable(ball)) return;
    viewer.footage.pause();
    return pinAt(ball, { video: viewer.video.name, stroke_s: viewer.footage.time_s });
  }

  function pinning(ball) {
    const tool = (words, action, options) =>
      button(words, action, { "data-key": words, ...options });
    const absent = () => change(ball, "PUT", { absent: true }, "is marked as not in the video");
    const unpin = () => change(ball, "DELETE", null, "is unpinned");
    return [
      h(
        "small",
        ball.clip ? "To move it" : "To place it",
        ", pause as the ball reaches the batter.",
      ),
      h(
        ".actions",
        tool("This ball is here", () => pinHere(ball), { look: ".primary", symbol: "pin" }),
        isUnsure(ball) && tool("It is right", () => pinAt(ball, ball.clip)),
        ball.pin ? tool("Unpin", unpin) : tool("Not in the video", absent),
      ),
    ];
  }

  function toolsFor(record) {
    const tags = Object.entries(record.tags ?? {}).flatMap(([kind, values]) =>
      values.map((value) => h("span.chip", { title: label(kind) }, value)),
    );
    const link = (words, action) => button(words, action, { look: ".link", "data-key": words });
    return [
      h(".chips", tags),
      pinnable(record) && pinning(record),
      h(
        ".links.writes",
        record.ball && link("Edit the text and tags", () => editBall(record, onedited)),
        record.clip && link("Add to a playlist", () => addToPlaylist([{ record_id: record.id }])),
      ),
    ];
  }

  return { toolsFor, pinHere };
}
