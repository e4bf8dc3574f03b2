// Sharing a clip or a playlist: its link where links travel, and its MP4 in any case.

import { nearby } from "../api.js";
import { button, field, h, linkButton, notice } from "../dom.js";
import { session } from "../session.js";
import { headline } from "../words.js";
import { openDialog, toast } from "./dialogs.js";

function copyable(label, text) {
  const input = h("input", { readOnly: true, value: text, onfocus: () => input.select() });
  const copy = async () => {
    input.select();
    // A page that is served over plain HTTP has no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    toast("Copied.");
  };
  return h(
    ".copyable",
    field(label, input),
    button("Copy", copy, { "aria-label": `Copy: ${label}` }),
  );
}

/** `download` is the control that gets the MP4. */
export function share(title, url, download) {
  const frame = h("iframe", { src: url, width: 640, height: 360, title, allowFullscreen: true });
  const link = [
    h("p", "Anyone with the link can watch this, and nothing else. They need no key."),
    copyable("Link", url),
    copyable("Embed in a web page", frame.outerHTML),
  ];
  const noLink = [
    notice(
      "warning",
      h("strong", "A link would work only on this computer. "),
      "Sightscreen has no public address, so other people cannot reach it. Send them the MP4 instead.",
    ),
    h(
      "small",
      "To share links, whoever runs Sightscreen sets ",
      h("code", "SIGHTSCREEN_PUBLIC_URL"),
      ".",
    ),
  ];
  const preview = linkButton("Preview", nearby(url), { target: "_blank" });
  download.addEventListener("click", () => dialog.close());
  const dialog = openDialog(`Share “${title}”`, [
    session.links_travel ? link : noLink,
    h(".actions.end", preview, download),
  ]);
}

export function shareClip(hit) {
  const options = { look: ".primary", symbol: "download" };
  share(
    headline(hit),
    hit.embed_url,
    linkButton("Download the MP4", `${nearby(hit.clip_url)}?download=1`, options),
  );
}
