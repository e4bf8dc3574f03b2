// Has the server join clips into one MP4, then shows and saves it.

import { Problem, get, nearby, poll, send, working } from "../api.js";
import { fill, h, linkButton, notice } from "../dom.js";
import { openDialog } from "./dialogs.js";

/** `path` is that of a search, a playlist or a match in the API. */
export async function makeReel(path, parameters = []) {
  const bar = h("progress", { value: 0, "aria-label": "Reel" });
  const body = h(
    ".stack",
    h("p", "Joining the clips. The reel is saved as soon as it is ready."),
    bar,
  );
  const { signal } = openDialog("Your reel", body);
  try {
    let reel = await send("POST", `${path}/reel?${new URLSearchParams(parameters)}`, null, signal);
    if (working(reel)) {
      for await (reel of poll(() => get(`/reels/${reel.id}`, null, signal), signal)) {
        bar.value = reel.progress;
        if (!working(reel)) break;
      }
    }
    if (!reel.url) throw new Problem(reel.error);
    const save = linkButton("Save it again", nearby(reel.url), {
      symbol: "download",
      download: "",
    });
    fill(
      body,
      h("video.reel", { src: save.href, controls: true, playsInline: true }),
      notice("good", "The reel is in your downloads. Send it like any other video."),
      h(".actions.end", save),
    );
    save.click();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(body, notice("error", error.message));
  }
}
