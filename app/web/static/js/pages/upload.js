// Adds a match or, at /upload?match=ID, adds videos and commentary to one.

import { Problem, get, send } from "../api.js";
import { emptyState, field, fill, h, notice, pageHead, select, whileBusy } from "../dom.js";
import { toast } from "../parts/dialogs.js";
import { go, query, setTitle } from "../router.js";
import { session } from "../session.js";
import { FileList } from "../upload/file-list.js";
import { Preview } from "../upload/preview.js";
import { transfer } from "../upload/transfer.js";
import { forget } from "../upload/tus.js";

const VIDEO_SUFFIXES = document.body.dataset.videoSuffixes.split(" ");
const isVideo = ({ type, name }) =>
  type.startsWith("video/") || VIDEO_SUFFIXES.some((end) => name.toLowerCase().endsWith(end));

/** Forms that are not yet sent, by match. They outlive a visit elsewhere, and so do their uploads. */
const drafts = new Map();

export default async function uploadPage({ signal }) {
  setTitle("Add a match");
  if (session.rights !== "write") {
    return emptyState(
      "key",
      "Your key can only watch",
      "Ask whoever runs this site for a write key.",
    );
  }
  const id = query().get("match");
  if (!drafts.has(id)) {
    const match = id && (await get(`/matches/${encodeURIComponent(id)}/progress`));
    drafts.set(
      id,
      uploadForm(match, () => drafts.delete(id)),
    );
  }
  const { element, take } = drafts.get(id);
  acceptDrops(element, take, signal);
  return element;
}

/** Files may land anywhere on the page. */
function acceptDrops(element, take, signal) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    const onDrag = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      element.classList.toggle("dragging", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    };
    addEventListener(type, onDrag, { signal });
  }
}

function uploadForm(match, onsent) {
  const status = h("div");
  const preview = new Preview();
  const videos = new FileList({
    label: "Videos",
    symbol: "film",
    hint: "A whole broadcast, highlights or loose clips, in any usual format",
    onchange: () => fill(status),
  });
  const commentary = new FileList({
    label: "Commentary files",
    symbol: "page",
    hint: "Text, a saved web page, a spreadsheet or a feed",
    onchange: read,
  });
  const pasted = h("textarea", { rows: 3, placeholder: "12.3 Starc to Kohli, FOUR, pulled hard" });
  const sport = select(
    { cricket: "Cricket", football: "Football" },
    { value: match?.sport, onchange: read },
  );
  const title = h("input", { placeholder: "Taken from the files if left empty" });
  const replace = h("input", { type: "checkbox" });
  const submit = h(
    "button.button.primary.large",
    { type: "submit" },
    match ? "Add to the match" : "Add the match",
  );
  const parts = () => [...commentary.files, ...(pasted.value.trim() ? [pasted.value] : [])];
  let typing;
  pasted.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(read, 350);
  };

  function read() {
    clearTimeout(typing);
    typing = null;
    fill(status);
    preview.read(parts(), sport.value);
  }

  async function save() {
    if (typing) read();
    if (!videos.files.length && !parts().length)
      throw new Problem("Choose a video, commentary or both.");
    if (!(await preview.usable))
      throw new Problem("See the note under the commentary, then try again.");
    const uploads = (await transfer(videos.files, status)).map((id) => ["video_upload", id]);
    const words = [...parts().map((part) => ["commentary", part]), ["match", preview.pick]];
    fill(status, h("p.muted", "Checking the files…"));
    if (!match) {
      const details = [
        ["sport", sport.value],
        ["title", title.value.trim()],
      ];
      return send("POST", "/matches", formData(...uploads, ...words, ...details));
    }
    const path = `/matches/${match.id}`;
    if (parts().length)
      await send(replace.checked ? "PUT" : "POST", `${path}/commentary`, formData(...words));
    if (uploads.length) await send("POST", `${path}/videos`, formData(...uploads));
    return match;
  }

  async function sendAll() {
    inputs.disabled = true;
    try {
      const saved = await save();
      videos.files.forEach(forget);
      onsent();
      if (element.isConnected) go(`/matches/${saved.id}`);
      else toast("The upload is complete.", h("a", { href: `/matches/${saved.id}` }, saved.title));
    } catch (error) {
      const paused = error.name === "AbortError";
      if (paused)
        fill(status, notice("warning", `Paused. “${submit.textContent}” goes on from here.`));
      else fill(status, notice("error", error.message));
      if (!element.isConnected) toast("The upload has stopped.", h("a", { href }, "See why"));
    } finally {
      inputs.disabled = false;
    }
  }

  const { href } = location;
  const inputs = h(
    "fieldset.steps",
    h("section.panel", h("h2", "Video"), videos.element),
    h(
      "section.panel.commentary",
      h("h2", "Commentary"),
      commentary.element,
      field("Or paste it", pasted),
      match?.commentary.length > 0 &&
        h("label.check", replace, `Replace ${match.commentary.join(", ")}`),
      preview.element,
    ),
    !match && h("section.panel.details", field("Sport", sport), field("Title", title)),
  );
  const element = h(
    "form.narrow.stack",
    match
      ? pageHead("Add video or commentary", h("a", { href: `/matches/${match.id}` }, match.title))
      : pageHead(
          "Add a match",
          "Bring the video and its ball-by-ball commentary. Either can follow later.",
        ),
    inputs,
    h(".send", status, submit),
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, sendAll);
  };

  function take(files) {
    if (inputs.disabled) return;
    videos.add(files.filter(isVideo));
    commentary.add(files.filter((file) => !isVideo(file)));
  }

  return { element, take };
}

function formData(...entries) {
  const body = new FormData();
  for (const entry of entries) body.append(...entry);
  return body;
}
